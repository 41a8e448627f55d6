/** Carries address.js's messages. It stands outside all fragments, so they stop a slow redraw. */

import { connect } from "./address.js";
import "./leaving.js";

/** @param {import("../common/component").Component<{slug: string}>} component */
export default function carry({ data, parentElement, setStateValue }) {
  const disconnect = connect(data.slug, (message) => setStateValue("message", message));
  return () => {
    if (!parentElement.isConnected) disconnect(); // Streamlit may clean up a part that stays
  };
}
