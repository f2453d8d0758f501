// The coloured bar beside each function and lambda.
import { type DecorationRenderOptions, Range, type TextEditor, ThemeColor, window } from "vscode";
import type { Space, SpaceRange } from "./protocol";

// A border, since an icon in the gutter cannot take a theme's colour and would stop clicks from setting breakpoints.
function style(colour: string): DecorationRenderOptions {
  return { isWholeLine: true, borderStyle: "solid", borderWidth: "0 0 0 2px", borderColor: new ThemeColor(colour) };
}

/** Where ranges nest, a line takes the space of the innermost. */
function spaceByLine(ranges: SpaceRange[]): Map<number, Space> {
  const outermostFirst = ranges.toSorted(
    ({ range: a }, { range: b }) => a.start.line - b.start.line || a.start.character - b.start.character,
  );
  const spaces = new Map<number, Space>();
  for (const { range, space } of outermostFirst) {
    for (let line = range.start.line; line <= range.end.line; line++) spaces.set(line, space);
  }
  return spaces;
}

export class Bar {
  private readonly decorations = new Map([
    ["host", window.createTextEditorDecorationType(style("xspaced.host"))],
    ["device", window.createTextEditorDecorationType(style("xspaced.device"))],
    ["host-device", window.createTextEditorDecorationType(style("xspaced.hostDevice"))],
    ["kernel", window.createTextEditorDecorationType(style("xspaced.kernel"))],
  ] as const);

  draw(editor: TextEditor, ranges: SpaceRange[]): void {
    const lines = [...spaceByLine(ranges)];
    for (const [space, decoration] of this.decorations) {
      const wanted = lines.filter(([, lineSpace]) => lineSpace === space);
      editor.setDecorations(decoration, wanted.map(([line]) => new Range(line, 0, line, 0)));
    }
  }

  dispose(): void {
    for (const decoration of this.decorations.values()) decoration.dispose();
  }
}
