"""Tables drawn as plotly figures."""
