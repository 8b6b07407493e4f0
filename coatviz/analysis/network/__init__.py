"""The co-inventor graph: its communities, bridges, layout and filters."""

from coatviz.analysis.network.bridges import bridges, linking
from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.filters import Filters, select
from coatviz.analysis.network.graph import graph
from coatviz.analysis.network.positions import positions
from coatviz.analysis.network.teams import teams

__all__ = ["Filters", "bridges", "communities", "graph", "linking", "positions", "select", "teams"]
