"""What the saved games add up to: statistics, daily deals, streaks and the leaderboard."""
