/** What Streamlit hands to a module's default export, at first and whenever `data` changes. */
export interface Component<Data> {
  data: Data;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}
