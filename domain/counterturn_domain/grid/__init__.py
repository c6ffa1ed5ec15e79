"""Geometry and sight, in integers, so that every machine agrees on what touches a corner."""
