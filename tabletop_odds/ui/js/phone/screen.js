/** Tells the server (ui/phone.py) whether the screen is a phone's, upright or on its side. */

// The limit on the second width keeps a tablet's layout when its keyboard takes half the height.
const phone = matchMedia("(max-width: 767px), (max-width: 999px) and (max-height: 500px)");

/** @type {boolean | undefined} */
let told;

/** @param {import("../common/component").Component<{guess: boolean}>} component */
export default function ({ data, setStateValue }) {
  function tell() {
    if (phone.matches === (told ?? data.guess)) return;
    told = phone.matches;
    setStateValue("is_phone", told);
  }
  phone.onchange = tell;
  tell();
}
