"""The broadcaster, through which the parts of the game hear one another."""

from flowertui.model.broadcast import Broadcaster


def test_a_listener_can_leave_even_while_it_is_being_called():
    broadcaster, heard = Broadcaster(), []
    leave = broadcaster.listen(lambda _: leave())
    broadcaster.listen(heard.append)
    broadcaster.broadcast(1)
    broadcaster.broadcast(2)
    assert heard == [1, 2]
