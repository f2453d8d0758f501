// The coloured bar beside each function and lambda.
import { Range, type TextEditor, type TextEditorDecorationType, ThemeColor, window } from "vscode";
import type { Space, Spaces } from "./protocol";

// A border, since an icon in the gutter cannot take a theme's colour and would stop clicks from setting breakpoints.
// It is narrow enough to leave a character in the first column legible.
function style(colour: string): TextEditorDecorationType {
  return window.createTextEditorDecorationType({
    isWholeLine: true,
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    borderColor: new ThemeColor(colour),
  });
}

/** Where ranges nest, a line takes the space of the innermost. A lambda that shares its only line does not count. */
function spaceByLine({ ranges, branches = [] }: Spaces): Map<number, Space> {
  const outermostFirst = [...ranges, ...branches]
    .filter(({ kind, range }) => kind !== "lambda" || range.start.line < range.end.line)
    .toSorted(({ range: a }, { range: b }) => a.start.line - b.start.line || a.start.character - b.start.character);
  const spaces = new Map<number, Space>();
  for (const { range, space } of outermostFirst) {
    for (let line = range.start.line; line <= range.end.line; line++) spaces.set(line, space);
  }
  return spaces;
}

export class Bar {
  private readonly decorations = new Map([
    ["host", style("xspaced.host")],
    ["device", style("xspaced.device")],
    ["host-device", style("xspaced.hostDevice")],
    ["kernel", style("xspaced.kernel")],
  ] as const);

  draw(editor: TextEditor, spaces: Spaces | undefined): void {
    const { document } = editor;
    const lines = spaces ? [...spaceByLine(spaces)].filter(([line]) => line < document.lineCount) : [];
    for (const [space, decoration] of this.decorations) {
      const wanted = lines.filter(([, lineSpace]) => lineSpace === space);
      editor.setDecorations(decoration, wanted.map(([line]) => new Range(line, 0, line, 0)));
    }
  }

  dispose(): void {
    for (const decoration of this.decorations.values()) decoration.dispose();
  }
}
