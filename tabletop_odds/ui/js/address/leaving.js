/**
 * Holds back a click on another page until the last change to a kept design has been kept.
 * Only the server can write that change into the query, and a change of page would overtake it.
 */

import { caughtUp, isOnDesign, shown } from "./address.js";
import { presentSlug } from "./host.js";

const PATIENCE = 5000;

/** @param {MouseEvent} click */
async function catchUpFirst(click) {
  const link = /** @type {Element} */ (click.target).closest("a");
  const isPlain = click.isTrusted && !(click.ctrlKey || click.metaKey || click.shiftKey);
  const leaves = link?.origin === location.origin && link.pathname !== location.pathname;
  if (!isPlain || !leaves || !isOnDesign() || !shown.entry.id) return;
  click.preventDefault();
  click.stopPropagation();
  const slug = presentSlug();
  await Promise.race([caughtUp(), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  const redrawn = [...document.links].find(({ href }) => href === link.href);
  if (slug === presentSlug()) (link.isConnected ? link : redrawn)?.click();
}

addEventListener("click", catchUpFirst, { capture: true });
