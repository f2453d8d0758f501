// The status bar item, which names the compiler and the flags whose rules apply to the active file, and says what
// was checked.
import { StatusBarAlignment, window } from "vscode";
import type { Checked, Spaces } from "./protocol";

const mostTemplatesNamed = 10;

export function counted(count: number, noun: string): string {
  return `${String(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function checkedLabel({ kernels, uninstantiated }: Checked): string {
  const unchecked = uninstantiated.length > 0 ? ` · ${counted(uninstantiated.length, "template")} unchecked` : "";
  return ` · ${counted(kernels, "kernel")}${unchecked}`;
}

function checkedSentences({ kernels, uninstantiated }: Checked): string {
  const names = uninstantiated.slice(0, mostTemplatesNamed).map((template) => template.name);
  if (uninstantiated.length > names.length) names.push(`${String(uninstantiated.length - names.length)} more`);
  const unchecked = names.length > 0 ? ` Not checked, since nothing here instantiates them: ${names.join(", ")}.` : "";
  return `Checked ${counted(kernels, "kernel")}.${unchecked}`;
}

export class Status {
  private readonly item = window.createStatusBarItem("build", StatusBarAlignment.Right, 101);

  constructor() {
    this.item.name = "xspaced";
    this.item.command = "xspaced.doctor";
  }

  show(spaces: Spaces | undefined): void {
    if (!spaces) {
      this.item.hide();
      return;
    }
    // The flags come from the project, and $(name) would become an icon.
    const build = spaces.build.replaceAll("$(", "\\$(");
    // The flags that are assumed are always the same, and would crowd the bar.
    const flags = spaces.guessed ? `${build.replace(/ -.*/, "")} (flags guessed)` : build;
    const label = spaces.partial ? `${flags} (partial)` : flags;
    this.item.text = `$(chip) ${label}${spaces.standIns ? " (no toolkit)" : ""}`;
    this.item.tooltip = spaces.advice
      ? `This file has no compile command, so xspaced assumes ${spaces.build}; ${spaces.advice}. Click for more.`
      : "xspaced applies the rules of this compiler and these flags. Click to see where they come from.";
    if (spaces.partial) this.item.tooltip = `The analysis is partial: some of this file could not be parsed. ${this.item.tooltip}`;
    if (spaces.checked) {
      this.item.text += checkedLabel(spaces.checked);
      this.item.tooltip = `${checkedSentences(spaces.checked)} ${this.item.tooltip}`;
    }
    this.item.show();
  }

  dispose(): void {
    this.item.dispose();
  }
}
