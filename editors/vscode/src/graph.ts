// The call graph around the cursor, as a list in which each row leads to its place.
import { type QuickPickItem, QuickPickItemKind, window } from "vscode";
import { goTo, withoutIcons } from "./lists";
import type { CallGraph, GraphRow } from "./protocol";

type Item = QuickPickItem & { row?: GraphRow };

function item(row: GraphRow, arrow: string): Item {
  const remarks = [row.space, row.launch ? "launch" : "", row.wrongSide ? "$(error) wrong side" : ""];
  // An em space, since leading plain ones are dropped.
  const indent = "\u2003".repeat(2 * Math.max(row.depth - 1, 0));
  return { label: `${indent}${arrow}${withoutIcons(row.name)}`, description: remarks.filter(Boolean).join(" · "), row };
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
  const placeHolder = `Go to a caller or a callee${graph.partial === undefined ? "" : ` (partial: ${graph.partial})`}`;
  const location = (await window.showQuickPick(items, { placeHolder }))?.row?.location;
  if (location) await goTo(location);
}
