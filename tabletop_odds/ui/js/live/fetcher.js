/**
 * A worker that fetches frames, since in the page each step of that would wait for a chart.
 * One request is under way at a time, and of those that come meanwhile it keeps the latest.
 */

/** @typedef {{number: number, address: string, body: object}} Wanted */

const GAP = 16; // milliseconds between requests: one repaint, which the proxy's limit allows for
const RETRY_AFTER = 500;
const PATIENCE = 3000;

/** @type {Wanted | null} */
let next = null;
let asking = false;

onmessage = ({ data }) => {
  next = data;
  if (!asking) keepAsking();
};

async function keepAsking() {
  asking = true;
  while (next) {
    const wanted = next;
    next = null;
    const due = performance.now() + GAP;
    const frame = await fetchFrame(wanted);
    postMessage({ number: wanted.number, frame });
    const rest = frame ? due - performance.now() : RETRY_AFTER;
    if (rest > 0) await new Promise((resume) => setTimeout(resume, rest));
  }
  asking = false;
}

/** @param {Wanted} wanted */
async function fetchFrame({ address, body }) {
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const answer = await fetch(address, { method: "POST", body: JSON.stringify(body), signal });
    return answer.status === 200 ? await answer.json() : null;
  } catch {
    return null;
  }
}
