"""Slow work in short steps: trials, training, and their scheduler."""
