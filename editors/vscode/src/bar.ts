// The coloured bar beside each function and lambda.
import { Range, type TextEditor, type TextEditorDecorationType, ThemeColor, window } from "vscode";
import type { Space, Spaces } from "./protocol";

interface Styles {
  indented: TextEditorDecorationType;
  flush: TextEditorDecorationType;
}

// A border, since an icon in the gutter cannot take a theme's colour and would stop clicks from setting breakpoints.
// It would touch a character in the first column, so such a line is tinted instead.
function styles(colour: string): Styles {
  return {
    indented: window.createTextEditorDecorationType({
      isWholeLine: true,
      borderStyle: "solid",
      borderWidth: "0 0 0 3px",
      borderColor: new ThemeColor(colour),
    }),
    flush: window.createTextEditorDecorationType({ isWholeLine: true, backgroundColor: new ThemeColor(`${colour}Tint`) }),
  };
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
    ["host", styles("xspaced.host")],
    ["device", styles("xspaced.device")],
    ["host-device", styles("xspaced.hostDevice")],
    ["kernel", styles("xspaced.kernel")],
  ] as const);

  draw(editor: TextEditor, spaces: Spaces | undefined): void {
    const { document } = editor;
    const lines = spaces ? [...spaceByLine(spaces)].filter(([line]) => line < document.lineCount) : [];
    const isFlush = ({ start }: Range) => /^\S/.test(document.lineAt(start.line).text);
    for (const [space, { indented, flush }] of this.decorations) {
      const wanted = lines.filter(([, lineSpace]) => lineSpace === space).map(([line]) => new Range(line, 0, line, 0));
      editor.setDecorations(indented, wanted.filter((range) => !isFlush(range)));
      editor.setDecorations(flush, wanted.filter(isFlush));
    }
  }

  dispose(): void {
    for (const { indented, flush } of this.decorations.values()) {
      indented.dispose();
      flush.dispose();
    }
  }
}
