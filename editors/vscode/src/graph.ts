// The call graph around the cursor, as a list in which each row leads to its place.
import { type QuickPickItem, QuickPickItemKind, Range, Uri, window } from "vscode";
import type { CallGraph, GraphRow } from "./protocol";

type Item = QuickPickItem & { row?: GraphRow };

function item(row: GraphRow, arrow: string): Item {
  // Names come from the project, and $(name) would become an icon.
  const name = row.name.replaceAll("$(", "\\$(");
  const remarks = [row.space, row.launch ? "launch" : "", row.wrongSide ? "$(error) wrong side" : ""];
  // An em space, since leading plain ones are dropped.
  const indent = "\u2003".repeat(2 * Math.max(row.depth - 1, 0));
  return { label: `${indent}${arrow}${name}`, description: remarks.filter(Boolean).join(" · "), row };
}

function section(label: string, rows: GraphRow[], arrow: string): Item[] {
  return rows.length ? [{ label, kind: QuickPickItemKind.Separator }, ...rows.map((row) => item(row, arrow))] : [];
}

export async function showCallGraph(graph: CallGraph | null): Promise<void> {
  if (!graph) {
    void window.showInformationMessage("xspaced: put the cursor in a function, or on a call.");
    return;
  }
  const items = [
    item(graph.function, ""),
    ...section("called from", graph.callers, "← "),
    ...section("calls", graph.callees, "→ "),
  ];
  const location = (await window.showQuickPick(items, { placeHolder: "Go to a caller or a callee" }))?.row?.location;
  if (!location) return;
  const { line, character } = location.range.start;
  await window.showTextDocument(Uri.parse(location.uri), { selection: new Range(line, character, line, character) });
}
