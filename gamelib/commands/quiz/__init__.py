"""`gamelib quiz`: a sheet's by-hand questions on paper, in many versions, and their key."""
