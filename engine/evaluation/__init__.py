"""Scores, intervals, significance and reports, all from counts per message.

Scores and shares are in percent; confidences, thresholds and p-values lie between 0 and 1.
"""
