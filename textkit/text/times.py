"""Forum time is China time, whatever zone the machine is in."""

from datetime import datetime, timedelta, timezone

CHINA = timezone(timedelta(hours=8), "Asia/Shanghai")


def china_time(moment: datetime) -> datetime:
    """A time without a zone is taken to be China time already."""
    return moment.replace(tzinfo=CHINA) if moment.tzinfo is None else moment.astimezone(CHINA)
