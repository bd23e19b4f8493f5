"""The one thing that the player has asked for and is waiting on."""

from enum import Enum

from flowertui.model.broadcast import Broadcaster
from flowertui.model.messages import MessageLog, StatusChanged
from flowertui.solver.task import SolverTask, TaskTracker, Work


class Activity(Enum):
    """An activity is work that the player waits for. Its value is shown meanwhile."""

    HINT = "The Dealer is thinking..."
    RESCUE = "The Dealer is looking back..."
    DEALING = "The Dealer is looking for a winnable deal..."
    EXERCISE = "The Dealer is working on it..."
    GRADING = "The Dealer is weighing the deal..."
    DEMO = "Demo: the Dealer plays on"


class ActivityRunner(Broadcaster[None]):
    """The runner runs one activity at a time. It broadcasts whenever it is told to cancel."""

    def __init__(self, messages: MessageLog, tasks: TaskTracker) -> None:
        super().__init__()
        self.current: Activity | None = None
        self._messages = messages
        self.task = SolverTask(tasks)

    def run(self, activity: Activity, work: Work) -> None:
        """Start `work` in place of whatever is running."""

        async def run_and_finish() -> None:
            try:
                await work()
            finally:
                if self.task.is_current:  # else another activity has replaced it
                    self._show(None)

        self.cancel()
        self.task.start(run_and_finish)
        self._show(activity)

    def cancel(self) -> None:
        """Stop the activity, unless it is the caller itself, as when the demo moves a card."""
        self.broadcast(None)
        if not self.task.is_current:
            self.task.stop()
            self._show(None)

    def _show(self, activity: Activity | None) -> None:
        self.current = activity
        self._messages.broadcast(StatusChanged())
