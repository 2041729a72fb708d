"""Exceptions in callbacks, Ctrl-C, and the interpreter's lock."""

import itertools
import signal
import subprocess
import sys

import numpy as np
import pytest

from math_engine import batch, solve_ivp

NO_FORCE = (0, 0, 0), (0, 0, 0)
CALLS = {
    "rate": lambda trap: solve_ivp(lambda t, y: trap(-y), (0, 1), [1]),
    "jacobian": lambda trap: solve_ivp(lambda t, y: -y**3, (0, 9), [9], "Radau",
                                       jac=lambda t, y: trap([-3 * y**2])),
    "event": lambda trap: solve_ivp(lambda t, y: -y, (0, 1), [1],
                                    events=lambda t, y: trap(y[0] - 0.5)),
    "force": lambda trap: batch.step(batch.Bodies((0, 0, 0)), lambda *_: trap(NO_FORCE), 1,
                                     steps=2),
    "load": lambda trap: batch.inertial_step(batch.Bodies((0, 0, 0)),
                                             lambda *_: trap(NO_FORCE), 1, steps=2,
                                             mass_kg=1, inertia_kg_m2=np.eye(3))}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt, StopIteration])
def test_an_exception_in_the_nth_callback_comes_through_unchanged(call, kind):
    for failing in itertools.count():
        error, calls = kind("mine"), itertools.count()

        def trap(value):
            if next(calls) == failing:
                raise error
            return value

        try:
            CALLS[call](trap)
        except kind as caught:
            assert caught is error and next(calls) == failing + 1
        else:
            assert 1 < next(calls) <= failing
            break


# The signal comes from a Python thread, so it is sent only if the run has released the lock.
ENDLESS = """
import os, signal, sys, threading, time
from math_engine import Model, batch, cyclic, solve_ivp
signal.signal(signal.SIGINT, signal.default_int_handler)
model, far = Model("par w=1\\nx'' = -w*x\\nx(0) = 1"), dict(t_span=(0, 1e12), max_steps=10**18)
ctrl_c = lambda: os.kill(os.getpid(), signal.SIGINT)
"""


def ends_by_ctrl_c(program):
    done = subprocess.run([sys.executable, "-c", ENDLESS + program], capture_output=True, text=True,
                          timeout=30)
    return done.returncode == -signal.SIGINT and done.stderr.endswith("KeyboardInterrupt\n")


@pytest.mark.parametrize("call", [
    "solve_ivp(lambda t, y: [y[1], -y[0]], (0, 1e12), [1, 0], t_eval=[1])",
    "model.solve(t_eval=[1], **far)", "model.certify(**far)",
    "model.ensemble({'w': [1, 2, 3]}, workers=2, **far)",
    "model.ensemble({'w': [0, 1]}, workers=2, max_step=1e11, **far)",
    "model.ensemble({'w': range(1, 99)}, workers=2, method='taylor', **far)",
    "batch.step(batch.Bodies((0, 0, 0)), batch.Projectile(mass_kg=1), 1, steps=10**15)"])
def test_ctrl_c_stops_a_run_that_would_take_days(call):
    assert ends_by_ctrl_c("threading.Timer(0.3, ctrl_c).start()\n" + call)


@pytest.mark.parametrize("call", [
    "solve_ivp(lambda t, y: [y[1], -y[0]], (0, 1e12), [1, 0], t_eval=[1])",
    "model.solve()", "model.solve(t_eval=[1], **far)", "model.certify(t_span=(0, 1))",
    "model.ensemble({'w': [1, 2, 3]}, workers=2)", "Model(model.text)",
    "cyclic.wrap(range(10000), 0, 1)",
    "batch.step(batch.Bodies((0, 0, 0)), lambda *_: [(0, 0, 0)] * 2, 1, steps=10**15)"])
def test_python_exits_cleanly_while_a_daemon_thread_is_at_work(call):
    done = subprocess.run([sys.executable, "-c", ENDLESS + f"""
class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.15)

def work():
    while True:
        {call}

sys.modules["slow_exit"] = SlowExit()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.05)
"""], capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")


def test_an_ensemble_has_a_thread_for_each_core():
    assert ends_by_ctrl_c("""
def wait_for_threads(count):
    while len(os.listdir("/proc/self/task")) != count:
        time.sleep(0.01)
    ctrl_c()

os.sched_getaffinity = lambda process: range(5)
others = len(os.listdir("/proc/self/task"))
threading.Thread(target=wait_for_threads, args=[others + 1 + 4], daemon=True).start()
model.ensemble({"w": range(1, 20)}, **far)
""")
