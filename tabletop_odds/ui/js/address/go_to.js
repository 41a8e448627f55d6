/** Takes the visitor to a design on another page, for shell.go_to. */

import { goTo } from "./entries.js";

let taken = "";

/**
 * @param {import("../common/component").Component<{id: string, slug: string, query: string, notes: string}>}
 *   component
 */
export default function leave({ data }) {
  if (data.id === taken) return;
  taken = data.id;
  goTo(data.slug, { query: data.query, notes: data.notes });
}
