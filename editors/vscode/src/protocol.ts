// What xspaced adds to LSP.
import { NotificationType, type Range, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";

export type Space = "host" | "device" | "host-device" | "kernel";

export interface SpaceRange {
  range: Range;
  space: Space;
}

export interface Spaces {
  version: number;
  /** The dialect, the architecture and the flags that change the rules. */
  build: string;
  /** No toolkit was found, so xspaced's own declarations are in use. */
  standIns: boolean;
  /** The file has no compile command. */
  guessed: boolean;
  /** How to come by one. */
  advice?: string;
  ranges: SpaceRange[];
}

/** Gives null for a file that is not GPU code. */
export const spacesRequest = new RequestType<{ textDocument: TextDocumentIdentifier }, Spaces | null, void>(
  "xspaced/spaces",
);

export const analysedNotification = new NotificationType<{ uri: string; version: number }>("xspaced/analysed");
