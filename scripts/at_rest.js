/**
 * Gives the page `oddsAtRest`, which the harness waits on.
 *
 * The channel marks the page until its messages are acknowledged. Streamlit's own widgets show no
 * sign until the server has begun a redraw, so this also notes when the page uses its socket.
 */
(() => {
  if (window.oddsAtRest) return;
  const UNANSWERED = 10_000; // milliseconds: the server ignores a request from a part that has gone
  const SILENCE = 500; // ends an answer that was not seen to begin, being brief or hard on another
  const BUSY = "[data-odds-moving], [data-odds-drawing], [data-odds-unheard], [data-odds-unwritten]";
  const UNREADY = "[data-testid=stSkeleton], [data-testid=stBidiComponentRegular]:not([data-odds-mounted])";
  const STATE = "data-test-script-state";
  const has = (selector) => document.querySelector(selector);

  // If it joins a page that is already open, it may have missed a request.
  let askedAt = document.readyState === "loading" ? -Infinity : performance.now();
  let answeredAt = askedAt;
  const noteAnswer = () => (answeredAt = performance.now());

  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (bytes) {
    this.addEventListener("message", noteAnswer);
    [askedAt, answeredAt] = [performance.now(), Infinity];
    send.call(this, bytes);
  };

  new MutationObserver(() => {
    if (has(`[${STATE}=running]`)) askedAt = -Infinity;
  }).observe(document, { subtree: true, attributeFilter: [STATE] });

  function isIdle() {
    const isAsking = performance.now() < Math.min(askedAt + UNANSWERED, answeredAt + SILENCE);
    return !isAsking && has("h1") && has(`[${STATE}=notRunning]`) && !has(BUSY) && !has(UNREADY);
  }

  /** Whether all has been heard and drawn, and stays so for a few repaints. */
  window.oddsAtRest = async () => {
    for (let repaint = 0; repaint < 4; repaint++) {
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      if (!isIdle()) return false;
    }
    return true;
  };
})();
