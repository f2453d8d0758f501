// What the lists that lead to places have in common.
import { Range, Uri, window } from "vscode";
import type { Location } from "vscode-languageclient/node";

/** Names come from the project, and $(name) would become an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

export async function goTo({ uri, range }: Location): Promise<void> {
  const { line, character } = range.start;
  await window.showTextDocument(Uri.parse(uri), { selection: new Range(line, character, line, character) });
}
