// What xspaced adds to LSP.
import {
  type Location,
  NotificationType,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from "vscode-languageclient/node";

export type Space = "host" | "device" | "host-device" | "kernel";

export interface SpaceRange {
  range: Range;
  space: Space;
  kind?: "function" | "lambda";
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
  /** The parts of host-device functions that only one side compiles. */
  branches?: SpaceRange[];
  /** Some of the file could not be analysed. */
  partial?: boolean;
  /** A first answer lacks this. */
  checked?: Checked;
}

export interface Checked {
  kernels: number;
  /** The file's kernel and device templates that nothing instantiates, and so nothing checks. */
  uninstantiated: { name: string; range: Range; kernel: boolean }[];
}

interface SpacesParams {
  textDocument: TextDocumentIdentifier;
  /** A first answer will do. */
  early: boolean;
}

/** Gives null for a file that is not GPU code. */
export const spacesRequest = new RequestType<SpacesParams, Spaces | null, void>("xspaced/spaces");

export const analysedNotification = new NotificationType<{ uri: string; version: number }>("xspaced/analysed");

export interface GraphRow {
  name: string;
  space: Space;
  /** In calls from the function that was asked about. */
  depth: number;
  location?: Location;
  launch?: boolean;
  wrongSide?: boolean;
}

export interface CallGraph {
  function: GraphRow;
  callers: GraphRow[];
  callees: GraphRow[];
  /** Why some callers may be missing. */
  partial?: string;
}

export const callGraphRequest = new RequestType<TextDocumentPositionParams, CallGraph | null, void>("xspaced/callGraph");

export interface Obstacle {
  outcome: "edited" | "left" | "caution";
  message: string;
  /** For one that is edited, what the edit does. */
  remedy: string;
  location: Location;
}

export interface Port {
  /** It is missing if the analysis failed, and then a gap says why. */
  name?: string;
  functions: { name: string; specifiers: string; location: Location }[];
  obstacles: Obstacle[];
  gaps: { message: string; location: Location }[];
  edit?: WorkspaceEdit;
}

export const portRequest = new RequestType<TextDocumentPositionParams, Port | null, void>("xspaced/port");
