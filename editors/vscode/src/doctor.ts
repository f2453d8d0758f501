// Shows what `xspaced doctor` prints about a file, as a read-only document.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { basename } from "node:path";
import { EventEmitter, type TextDocumentContentProvider, Uri, window } from "vscode";
import { findProgram, serverSettings } from "./settings";

export class Doctor implements TextDocumentContentProvider {
  static readonly scheme = "xspaced-doctor";
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;

  async show(file: string): Promise<void> {
    const uri = Uri.from({ scheme: Doctor.scheme, path: `/${basename(file)} (xspaced doctor)`, query: file });
    this.changed.fire(uri);
    await window.showTextDocument(uri);
  }

  provideTextDocumentContent({ query: file }: Uri): string | Promise<string> {
    const program = findProgram();
    if (!program) return "the xspaced program was not found: check the setting xspaced.path\n";
    const { database, ...others } = serverSettings();
    const args = ["doctor", ...databaseOptions(database, program.options.cwd), ...program.args, file];
    return new Promise((resolve) => {
      execFile(program.command, args, { ...program.options, timeout: 60_000 }, (error, stdout, stderr) => {
        // A report of something missing comes with a failing status, and is the very thing to show.
        resolve((stdout + stderr || (error?.message ?? "")) + settingsNote(others));
      });
    });
  }
}

/** The setting is one path or several, which the server would expand. */
function databaseOptions(setting: unknown, folder: string): string[] {
  return [setting]
    .flat()
    .filter((path): path is string => typeof path === "string" && path !== "")
    .flatMap((path) => ["-p", path.replaceAll("${workspaceFolder}", () => folder).replace(/^~(?=\/)/, homedir)]);
}

/** The command line has no way to pass these. */
function settingsNote(settings: object): string {
  const lines = Object.entries(settings).map(([key, value]) => `  xspaced.${key}: ${JSON.stringify(value)}\n`);
  return lines.length ? `\nIn the editor, these settings apply as well:\n${lines.join("")}` : "";
}
