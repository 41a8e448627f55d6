/** What ui/row_table.py sends, and what ui/table_edits.py hears. */

export interface Column {
  name: string;
  label: string;
  help: string;
  kind: "name" | "text" | "count" | "number" | "choice" | "switch";
  options: string[];
  blank: string;
  /** The least, in pixels. */
  width: number;
}

/** By column. */
export type Texts = Record<string, string>;

export interface Row {
  key: string;
  /** Its key on a server that has started afresh. */
  freshKey?: string;
  texts: Texts;
  problems: Texts;
}

export interface Table {
  skeleton: string;
  session: string;
  /** The number of the last edit that the rows include. */
  heard: number;
  label: string;
  noun: string;
  most: number;
  columns: Column[];
  rows: Row[];
  problems: string[];
  notes: string[];
  download: { name: string; text: string };
  upload: { help: string; largest: number };
}

export type Edit =
  | { kind: "type"; key: string; column: string; text: string; burst: string }
  | { kind: "place"; key: string; place: number; texts: Texts }
  | { kind: "delete"; key: string }
  | { kind: "paste"; key: string; column: string; text: string }
  | { kind: "upload"; name: string; content: string };

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
