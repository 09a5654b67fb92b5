"""Real students and networks of finite size. Nothing here uses the exact theory."""
