"""Models with closed forms, which several tests share."""

import numpy as np

from math_engine import Model

GRAVITY = 9.81
THROW = Model("""
par angle=0.5, speed=20, g=9.81
x'' = 0
z'' = -g
x'(0) = speed*cos(angle)
z'(0) = speed*sin(angle)
aux energy = (x'^2 + z'^2)/2 + g*z
event apex: z' falling
stop landing: z falling
""")
OSCILLATOR = Model("par w=2\nx'' = -w^2*x\nx(0) = 1\nevent zero: x\n@ total=10")
POLE = Model("y' = y^2\ny(0) = 1\n@ total=2")  # y = 1/(1/y(0) - t)
METHODS = ["RK23", "RK45", "DOP853", "Radau", "BDF", "LSODA"]


def flight_time(angle, speed=20):
    return 2 * speed * np.sin(angle) / GRAVITY


def reach(angle, speed=20):
    return speed**2 * np.sin(2 * angle) / GRAVITY
