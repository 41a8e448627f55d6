"""Odds that move while a slider is held. The browser's side is in ../js, from moves.js on.

While the hand is on a slider, the browser asks a stateless route for frames: the summary and the
charts in view, for the page's design with the slider's move applied. On release it hands the move
to the session, which redraws the summary and the open tab, and the rest only if that has changed.
"""
