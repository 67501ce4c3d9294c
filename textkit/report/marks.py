"""The sign of each status, in every kind of report. All are in GBK, for Windows consoles."""

STATUS_MARKS = {"pass": "√", "fail": "×", "review": "？", "not_checked": "－"}
