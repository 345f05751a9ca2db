"""An event loop whose time jumps, with no threads or sockets to make two runs differ."""

import asyncio
import heapq
import itertools
from collections import deque

from tests.simulation.broken import Broken


class VirtualLoop(asyncio.AbstractEventLoop):
    def __init__(self, now):
        self.now = now
        self.tasks = {}
        self._ready = deque()
        # (when, order, the bot's timer or None, the world's callback, its arguments)
        self._due = []
        self._order = itertools.count()
        self._errors = []

    def outside(self, delay, callback, *args):
        """Something in the world: it outlives the bot, and the bot cannot catch its errors."""
        heapq.heappush(self._due, (self.now + delay, next(self._order), None, callback, args))

    def advance(self, seconds):
        end = self.now + seconds
        self.drain()
        while self._due and self._due[0][0] <= end:
            when, _, timer, callback, args = heapq.heappop(self._due)
            self.now = max(self.now, when)
            if timer is None:
                callback(*args)
            else:
                self._ready.append(timer)
            self.drain()
        self.now = end

    def kill_tasks(self):
        """Unwinds the bot's work. The caller has already cut it off from the disk and Discord."""
        while self.tasks:
            for task in list(self.tasks):
                task.cancel()
            self.drain()
        self._due = [entry for entry in self._due if entry[2] is None]
        heapq.heapify(self._due)

    def drain(self):
        ready = self._ready
        while ready:
            handle = ready.popleft()
            if not handle.cancelled():
                handle._run()
        if self._errors:
            context = self._errors.pop()
            raise Broken(f"nothing caught this: {context['message']}") from context.get("exception")

    def time(self):
        return self.now

    def call_soon(self, callback, *args, context=None):
        handle = asyncio.Handle(callback, args, self, context)
        self._ready.append(handle)
        return handle

    def call_later(self, delay, callback, *args, context=None):
        return self.call_at(self.now + delay, callback, *args, context=context)

    def call_at(self, when, callback, *args, context=None):
        timer = asyncio.TimerHandle(when, callback, args, self, context)
        heapq.heappush(self._due, (when, next(self._order), timer, None, None))
        return timer

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        task = asyncio.Task(coro, loop=self, **options)
        self.tasks[task] = None
        task.add_done_callback(self.tasks.pop)
        return task

    def run_in_executor(self, executor, func, *args):
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future

    def call_exception_handler(self, context):
        self._errors.append(context)

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False

    def _timer_handle_cancelled(self, handle):
        pass


def resolve(future, value=None, error=None):
    """Does nothing if whoever was waiting has died."""
    if future.done():
        return
    if error is None:
        future.set_result(value)
    else:
        future.set_exception(error)
