// Finds the program that a platform's .vsix has inside.
import { accessSync, chmodSync, constants } from "node:fs";
import * as path from "node:path";

/** Undefined if this package has none, or none that can be made to run. */
export function bundledProgram(): string | undefined {
  const program = path.join(__dirname, "../bundled/bin/xspaced");
  try {
    makeExecutable(program);
    return program;
  } catch {
    return undefined;
  }
}

/** Some ways of unpacking or copying an extension drop its files' permissions. */
function makeExecutable(file: string): void {
  try {
    accessSync(file, constants.X_OK);
  } catch {
    chmodSync(file, 0o755);
  }
}
