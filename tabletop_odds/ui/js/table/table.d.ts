/** What ui/row_table.py sends, and what ui/table_edits.py hears. */

export interface Column {
  name: string;
  label: string;
  help: string;
  kind: "name" | "text" | "count" | "number" | "choice" | "switch" | "button";
  options: string[];
  blank: string;
  /** What an empty cell stands for. */
  hint?: string;
  /** The least, in pixels. */
  width: number;
}

/** By column. */
export type Texts = Record<string, string>;

export interface Message {
  /** Empty for a cell that is only marked, since another's message covers it. */
  text: string;
  /** One for each thing that the input could mean. */
  buttons?: { label: string; edit: Edit }[];
}

export interface Row {
  key: string;
  /** Its key on a server that has started afresh. */
  freshKey?: string;
  texts: Texts;
  /** By column. */
  problems: Record<string, Message>;
}

export interface Table {
  skeleton: string;
  /** The name that edits are posted to. */
  listener: string;
  /** With `heard`, the channel's receipt. */
  line: string;
  heard: number;
  label: string;
  noun: string;
  /** The first column has names. Otherwise rows have only numbers. */
  isNamed: boolean;
  fewest: number;
  most: number;
  columns: Column[];
  rows: Row[];
  problems: Message[];
  notes: string[];
  download: { name: string; text: string };
  upload: { help: string; largest: number };
}

export type Edit =
  | { kind: "type"; key: string; column: string; text: string; burst: string }
  | { kind: "answer"; key: string; column: string; label: string }
  | { kind: "place"; key: string; place: number; texts: Texts }
  | { kind: "delete"; key: string }
  | { kind: "press"; key: string }
  | { kind: "paste"; key: string; column: string; text: string }
  | { kind: "upload"; name: string; content: string }
  /** Which reading to take of the paste or upload with the number `refused`. */
  | { kind: "read"; refused: number; reading: number };

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
