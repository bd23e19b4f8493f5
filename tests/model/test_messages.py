"""The message log, and the topics by which the code finds a message again."""

import pytest

from flowertui.model.messages import InterfaceStyle, MessageLog, StatusChanged, Topic


@pytest.fixture
def log():
    log = MessageLog(InterfaceStyle())
    log.say("disk full", Topic.SAVING)
    log.say("hello")
    log.say("recovered", Topic.STORE)
    log.say("hello", Topic.SAVING)
    return log


def test_messages_are_found_by_topic_in_the_order_they_were_said(log):
    assert log.lines == ["disk full", "hello", "recovered", "hello"]
    assert log.about(Topic.SAVING) == ["disk full", "hello"]
    assert log.about(Topic.LOST_DAY) == []


def test_withdrawing_a_topic_leaves_the_rest_even_if_worded_the_same(log):
    assert log.withdraw(Topic.SAVING) == ["disk full", "hello"]
    assert log.lines == ["hello", "recovered"]
    assert log.withdraw(Topic.SAVING) == []


def test_clearing_forgets_every_topic(log):
    log.clear()
    assert (log.lines, log.about(Topic.STORE)) == ([], [])


def test_listeners_hear_of_a_message_and_of_a_clearing_once_it_is_done():
    log, heard = MessageLog(InterfaceStyle()), []
    log.listen(lambda notice: heard.append((notice, log.lines)))
    log.say("hello")
    log.clear()
    assert heard == [(StatusChanged(), ["hello"]), (StatusChanged(), [])]


def test_a_reworded_message_keeps_its_topic():
    log = MessageLog(InterfaceStyle(reword=str.upper))
    log.say("disk full", Topic.SAVING)
    assert log.about(Topic.SAVING) == ["DISK FULL"]
