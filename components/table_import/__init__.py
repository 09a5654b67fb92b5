"""A user's file as numbers to learn from. Nothing here stores or logs any of it.

The rule is: know, or ask. What leaves no real doubt is done, and noted. Where two readings would
give different results, the user gets a question and no result.

The readers' libraries are imported inside the functions that use them, so a server starts without.
"""
