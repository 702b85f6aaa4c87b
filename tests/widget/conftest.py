from tests.support.wire import scheduler, show

__all__ = ["scheduler", "show"]
