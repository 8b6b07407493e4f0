class CoatvizError(Exception):
    """A fault that the analyst can fix. Its message names the cause and is shown without a traceback."""
