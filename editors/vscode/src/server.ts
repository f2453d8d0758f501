// Starts and stops the language server.
import { commands, EventEmitter, type Position, type TextDocument, Uri, window, workspace } from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  type LanguageClientOptions,
  type Location,
  type Position as ProtocolPosition,
  type RequestType,
  State,
  TextDocumentEdit,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from "vscode-languageclient/node";
import {
  analysedNotification,
  type CallGraph,
  callGraphRequest,
  type Port,
  portRequest,
  type Spaces,
  spacesRequest,
} from "./protocol";
import { type Program, serverSettings } from "./settings";

// Only the server knows whether a C++ file is built as CUDA or HIP. It ignores those that are not.
const languages = ["cuda-cpp", "hip", "cpp"];

export class Server {
  private readonly output = window.createOutputChannel("xspaced", { log: true });
  private readonly changed = new EventEmitter<Uri | undefined>();
  private client: LanguageClient | undefined;
  private lastRestart = Promise.resolve();

  /** A file has a new report; or, with no URI, the server has stopped. */
  readonly onDidChange = this.changed.event;

  /** Stops the server and runs that program instead, if there is one. Calls take turns. */
  restart(program: Program | undefined): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      await this.client?.dispose().catch(this.log);
      this.client = program && this.createClient(program);
      await this.client?.start().catch(this.log);
    });
    return this.lastRestart;
  }

  async sendSettings(): Promise<void> {
    if (!this.client?.isRunning()) return;
    const settings = { xspaced: serverSettings() };
    await this.client.sendNotification(DidChangeConfigurationNotification.type, { settings }).catch(this.log);
  }

  /** Null when the file is not GPU code or no server runs, and undefined when the request was overtaken or failed. */
  async spaces(document: TextDocument): Promise<Spaces | null | undefined> {
    if (!this.client?.isRunning() || document.uri.scheme !== "file" || !languages.includes(document.languageId)) {
      return null;
    }
    const textDocument = this.client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const spaces = await this.client.sendRequest(spacesRequest, { textDocument, early: true }).catch(() => undefined);
    return spaces && spaces.version !== document.version ? undefined : spaces;
  }

  async stop(): Promise<void> {
    await this.restart(undefined);
    this.changed.dispose();
    this.output.dispose();
  }

  callGraph(document: TextDocument, position: Position): Promise<CallGraph | null> {
    return this.askAt(callGraphRequest, document, position);
  }

  port(document: TextDocument, position: Position): Promise<Port | null> {
    return this.askAt(portRequest, document, position);
  }

  /** False if a file that it edits has changed since, or cannot be edited. */
  async apply(edit: WorkspaceEdit): Promise<boolean> {
    const isOutdated = ({ textDocument: { uri, version } }: TextDocumentEdit) =>
      workspace.textDocuments.some(
        (open) => open.uri.toString() === Uri.parse(uri).toString() && (version === null ? open.isDirty : open.version !== version),
      );
    if (!this.client || edit.documentChanges?.some((change) => TextDocumentEdit.is(change) && isOutdated(change))) return false;
    return workspace.applyEdit(await this.client.protocol2CodeConverter.asWorkspaceEdit(edit));
  }

  /** Runs a code lens, whose arguments are LSP's values and not VS Code's. */
  async showLocations(uri: string, position: ProtocolPosition, locations: Location[]): Promise<void> {
    const converter = this.client?.protocol2CodeConverter;
    if (!converter) return;
    const places = locations.map((location) => converter.asLocation(location));
    await commands.executeCommand("editor.action.showReferences", Uri.parse(uri), converter.asPosition(position), places);
  }

  private async askAt<Result>(
    request: RequestType<TextDocumentPositionParams, Result | null, void>,
    document: TextDocument,
    position: Position,
  ): Promise<Result | null> {
    if (!this.client?.isRunning()) return null;
    const params = this.client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    return this.client.sendRequest(request, params).catch(() => null);
  }

  private readonly log = (error: unknown) => {
    this.output.error(String(error));
  };

  private createClient(program: Program): LanguageClient {
    const options: LanguageClientOptions = {
      documentSelector: languages.map((language) => ({ scheme: "file", language })),
      outputChannel: this.output,
      // The server asks for the settings. Any that were given as initialization options could never be taken back.
      middleware: { workspace: { configuration: ({ items }) => items.map(serverSettings) } },
    };
    const client = new LanguageClient("xspaced", "xspaced", program, options);
    client.registerFeature({
      fillClientCapabilities: (capabilities) => {
        capabilities.experimental = { xspacedAnalysed: true, xspacedSave: true, xspacedPort: true };
        // A pull waits for the complete report, where a push brings the quick first answer as well.
        delete capabilities.textDocument?.diagnostic;
      },
      initialize: () => undefined,
      clear: () => undefined,
      getState: () => ({ kind: "static" }),
    });
    client.onNotification(analysedNotification, ({ uri }) => {
      this.changed.fire(Uri.parse(uri));
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.changed.fire(undefined);
    });
    return client;
  }
}
