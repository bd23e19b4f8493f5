"""This package works out results from the saved games: statistics, streaks and the leaderboard."""
