// Connects the server to the bar, the status bar and the commands.
import { commands, ConfigurationTarget, type ExtensionContext, type TextDocument, Uri, window, workspace } from "vscode";
import { Bar } from "./bar";
import { Doctor } from "./doctor";
import { showCallGraph } from "./graph";
import { showPort } from "./port";
import type { Spaces } from "./protocol";
import { Server } from "./server";
import { findProgram, programName } from "./settings";
import { Status } from "./status";

const server = new Server();
const bar = new Bar();
const status = new Status();
const latestSpaces = new WeakMap<TextDocument, Spaces>();
let missingProgramUnreported = false;

export async function activate(context: ExtensionContext): Promise<void> {
  const doctor = new Doctor();
  context.subscriptions.push(
    bar,
    status,
    workspace.registerTextDocumentContentProvider(Doctor.scheme, doctor),
    commands.registerCommand("xspaced.restart", restart),
    commands.registerCommand("xspaced.toggleBar", () => toggle("showBar")),
    commands.registerCommand("xspaced.toggleCodeLens", () => toggle("codeLens")),
    commands.registerCommand("xspaced.toggleClosedFileProblems", () => toggle("closedFileProblems")),
    commands.registerCommand("xspaced.showLocations", server.showLocations.bind(server)),
    commands.registerTextEditorCommand("xspaced.port", (editor) => void showPort(server, editor)),
    commands.registerCommand("xspaced.save", (uri: string) => workspace.save(Uri.parse(uri))),
    commands.registerTextEditorCommand("xspaced.doctor", ({ document }) => void doctor.show(document.uri.fsPath)),
    commands.registerTextEditorCommand("xspaced.callGraph", ({ document, selection }) => {
      void server.callGraph(document, selection.active).then(showCallGraph);
    }),
    server.onDidChange((uri) => {
      refresh((document) => !uri || document.uri.toString() === uri.toString());
    }),
    window.onDidChangeVisibleTextEditors(() => {
      refresh(() => true);
    }),
    window.onDidChangeActiveTextEditor(showStatus),
    workspace.onDidOpenTextDocument(reportMissingProgram),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration(async (change) => {
      const affects = (section: string) => change.affectsConfiguration(section);
      if (affects("xspaced.showBar")) refresh(() => true);
      if (affects("xspaced.path") || affects("xspaced.arguments")) await restart();
      else if (affects("xspaced")) await server.sendSettings();
    }),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}

async function restart(): Promise<void> {
  const program = findProgram();
  missingProgramUnreported = !program;
  void reportMissingProgram();
  await server.restart(program);
}

/** Says so once, and not to someone who has only C++ open. */
async function reportMissingProgram(): Promise<void> {
  const isGpuCode = (document: TextDocument) => ["cuda-cpp", "hip"].includes(document.languageId);
  if (!missingProgramUnreported || !workspace.textDocuments.some(isGpuCode)) return;
  missingProgramUnreported = false;
  const trust = workspace.isTrusted ? "" : " Until you trust this workspace, it cannot supply the program.";
  // A workspace may have chosen the name, and a notification makes a button of `[text](command:name)`.
  const name = programName().replaceAll("](", "] (");
  const choice = await window.showErrorMessage(
    `Cannot find the program '${name}'. Set xspaced.path to it, or leave that setting empty and ` +
      `install the .vsix for your platform, which has the program inside.${trust}`,
    "Set Path",
    "Try Again",
  );
  if (choice === "Set Path") await commands.executeCommand("workbench.action.openSettings", "xspaced.path");
  if (choice === "Try Again") await restart();
}

function isOn(setting: string): boolean {
  return workspace.getConfiguration("xspaced").get<boolean>(setting, true);
}

async function toggle(setting: string): Promise<void> {
  const settings = workspace.getConfiguration("xspaced");
  const isWorkspaceSetting = settings.inspect(setting)?.workspaceValue !== undefined;
  const target = isWorkspaceSetting ? ConfigurationTarget.Workspace : ConfigurationTarget.Global;
  await settings.update(setting, !isOn(setting), target);
}

function refresh(isWanted: (document: TextDocument) => boolean): void {
  const visible = new Set(window.visibleTextEditors.map((editor) => editor.document));
  for (const document of visible) if (isWanted(document)) void refreshDocument(document);
}

async function refreshDocument(document: TextDocument): Promise<void> {
  const spaces = await server.spaces(document);
  if (spaces === undefined) return; // The bar moves with the text until the next report comes.
  if (spaces) latestSpaces.set(document, spaces);
  else latestSpaces.delete(document);
  for (const editor of window.visibleTextEditors) {
    if (editor.document === document) bar.draw(editor, spaces && isOn("showBar") ? spaces : undefined);
  }
  showStatus();
}

function showStatus(): void {
  const document = window.activeTextEditor?.document;
  status.show(document && latestSpaces.get(document));
}
