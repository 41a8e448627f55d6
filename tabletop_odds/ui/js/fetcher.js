/** A worker that fetches frames, since in the page each step of that would wait for a chart. */

const PATIENCE = 3000;

onmessage = async ({ data: { address, body, wait } }) => {
  if (wait > 0) await new Promise((resume) => setTimeout(resume, wait));
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const answer = await fetch(address, { method: "POST", body: JSON.stringify(body), signal });
    postMessage(answer.status === 200 ? await answer.json() : null);
  } catch {
    postMessage(null);
  }
};
