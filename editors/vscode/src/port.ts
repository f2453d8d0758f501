// "What keeps this off the GPU?", as a list whose first row makes the edits, and whose other rows lead to their places.
import { ProgressLocation, type QuickPickItem, QuickPickItemKind, type TextEditor, window } from "vscode";
import type { Location } from "vscode-languageclient/node";
import { goTo, withoutIcons } from "./lists";
import type { Obstacle, Port } from "./protocol";
import type { Server } from "./server";
import { counted } from "./status";

type Item = QuickPickItem & { location?: Location; makesEdits?: boolean };

/** The place goes before a remedy, since a long text would push it out of the first line. */
function row(icon: string, text: string, location: Location, remedy?: string): Item {
  const file = decodeURIComponent(location.uri.slice(location.uri.lastIndexOf("/") + 1));
  const place = `${file}:${String(location.range.start.line + 1)}`;
  const rest = remedy === undefined ? { description: withoutIcons(place) } : { detail: withoutIcons(`${place} · ${remedy}`) };
  return { label: `$(${icon}) ${withoutIcons(text)}`, location, ...rest };
}

function section(label: string, rows: Item[]): Item[] {
  return rows.length ? [{ label, kind: QuickPickItemKind.Separator }, ...rows] : [];
}

function itemsOf(port: Port): Item[] {
  const rows = (outcome: Obstacle["outcome"], icon: string, prefix = "") =>
    port.obstacles
      .filter((obstacle) => obstacle.outcome === outcome)
      .map(({ message, location, remedy }) => row(icon, message, location, prefix + remedy));
  const left = rows("left", "error");
  const edited = rows("edited", "edit", "the edit ");
  const marked = port.functions.map(({ name, specifiers, location }) => row("edit", `'${name}' becomes ${specifiers}`, location));
  const effect = `marks ${counted(marked.length, "function")}, removes ${counted(edited.length, "obstacle")} and leaves ${String(left.length)}`;
  return [
    ...(port.edit ? [{ label: "$(wand) Make the edits", description: effect, makesEdits: true }] : []),
    ...section("left to you", left),
    ...section("not checked", port.gaps.map(({ message, location }) => row("question", message, location))),
    ...section("cautions", rows("caution", "warning")),
    ...section("to be edited", [...edited, ...marked]),
  ];
}

/** After the edits it asks again, so that the list shows what is left, at its new places. */
export async function showPort(server: Server, editor: TextEditor): Promise<void> {
  const progress = { location: ProgressLocation.Window, title: "xspaced: looking for obstacles" };
  const port = await window.withProgress(progress, () => server.port(editor.document, editor.selection.active));
  if (!port) {
    void window.showInformationMessage("xspaced: put the cursor in a function, or on a call.");
    return;
  }
  const items = itemsOf(port);
  const name = port.name === undefined ? "this" : `'${port.name}'`;
  if (!items.length) {
    // A notification makes a button of `[text](command:name)`.
    void window.showInformationMessage(`xspaced: nothing keeps ${name.replaceAll("](", "] (")} off the GPU.`);
    return;
  }
  const chosen = await window.showQuickPick(items, { title: `What keeps ${name} off the GPU?`, matchOnDetail: true });
  if (chosen?.location) await goTo(chosen.location);
  if (!chosen?.makesEdits || !port.edit) return;
  if (await server.apply(port.edit)) await showPort(server, editor);
  else void window.showErrorMessage("xspaced: a file has changed since, so nothing was edited. Ask again.");
}
