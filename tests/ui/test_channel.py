"""A session takes each of its browser's messages once, and in order."""

import pytest

from tabletop_odds.ui.channel import Line


def sent(line, *names):
    messages = [{"to": name, "number": number} for number, name in enumerate(names, 1)]
    return {"line": line.name, "messages": messages}


def listening(*names):
    heard = []
    return Line(listeners=dict.fromkeys(names, lambda it: heard.append(it["number"]))), heard


def test_a_repeated_message_counts_once():
    line, heard = listening("move", "table")
    line.hear(sent(line, "table"))
    line.hear(sent(line, "table", "move", "table"))
    assert (heard, line.heard) == ([1, 2, 3], 3)


def test_what_was_sent_to_another_server_is_not_taken():
    line, heard = listening("move")
    line.hear(sent(Line(), "move"))
    assert (heard, line.heard) == ([], 0)


def test_a_message_for_a_part_that_is_not_drawn_yet_is_not_overtaken():
    line, heard = listening("move")
    messages = sent(line, "move", "table", "move")
    line.hear(messages)
    assert heard == [1]
    line.listeners["table"] = line.listeners["move"]
    line.hear(messages)
    assert heard == [1, 2, 3]


def test_a_listener_that_asks_to_hear_is_not_overtaken():
    line, heard = listening("move")
    messages = sent(line, "chart", "move")
    line.listeners["chart"] = lambda it: (line.hear(messages), heard.append(it["number"]))
    line.hear(messages)
    assert heard == [1, 2]


def test_a_listener_s_fault_does_not_block_later_messages():
    line, heard = listening("move")
    line.listeners["chart"] = lambda it: it["meant"]
    messages = sent(line, "chart", "move")
    with pytest.raises(KeyError):
        line.hear(messages)
    line.hear(messages)
    assert heard == [2]
