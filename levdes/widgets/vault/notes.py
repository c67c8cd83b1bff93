from levdes.widgets.lines import as_text

__all__ = ["as_text"]
