"""The kinds of problem. Each is a function from dice to a `Problem`, in exact arithmetic."""
