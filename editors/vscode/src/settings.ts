// Reads the section `xspaced` of the user's settings.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";
import { bundledProgram } from "./bundled";

export interface Program {
  command: string;
  args: string[];
  options: { cwd: string };
}

const serverKeys = [
  "database",
  "dialect",
  "also",
  "architecture",
  "extraFlags",
  "libraryFolders",
  "exclude",
  "rules",
  "baseline",
  "showCompilerErrors",
  "gpuReadsHostMemory",
  "deviceMemory",
  "backgroundSummaries",
  "closedFileProblems",
  "codeLens",
  "cacheMegabytes",
];

/** Only what the user has set, so that a default here never overrides `.xspaced.json`. */
export function serverSettings(): Record<string, unknown> {
  const settings = workspace.getConfiguration("xspaced");
  const isSet = (key: string) => {
    const levels = settings.inspect(key);
    return (levels?.workspaceValue ?? levels?.globalValue) !== undefined;
  };
  return Object.fromEntries(serverKeys.filter(isSet).map((key) => [key, settings.get(key)]));
}

export function programName(): string {
  const name = workspace.getConfiguration("xspaced").get<string>("path", "");
  return name === "" ? (bundledProgram() ?? "xspaced") : name;
}

export function findProgram(): Program | undefined {
  const folder = workspace.workspaceFolders?.[0]?.uri.fsPath;
  // A relative path would let an untrusted workspace supply the program, whoever wrote the setting.
  const command = candidates(programName(), workspace.isTrusted ? folder : undefined).find(isExecutable);
  if (command === undefined) return undefined;
  const args = workspace.getConfiguration("xspaced").get<string[]>("arguments", []);
  return { command, args, options: { cwd: folder ?? homedir() } };
}

function candidates(name: string, base: string | undefined): string[] {
  if (!name.includes("/")) {
    // An editor that was started from the desktop often lacks ~/.local/bin on its PATH.
    const folders = [...(process.env.PATH ?? "").split(path.delimiter), path.join(homedir(), ".local/bin")];
    return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
  }
  if (name.startsWith("~/")) return [path.join(homedir(), name.slice(2))];
  if (path.isAbsolute(name)) return [name];
  return base === undefined ? [] : [path.join(base, name.replace(/^\$\{workspaceFolder\}/, "."))];
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
