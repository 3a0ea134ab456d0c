// Sugiyama's method. Nodes take the even rows, and each edge has a waypoint in every row that it crosses, the
// first of which holds its label. An edge that closes a loop is laid out as if it ran the other way.
#include "aids/diagram/layering.h"

#include <algorithm>
#include <utility>

namespace muster::aids {
namespace {

class Layerer {
 public:
  Layerer(const Graph& graph, Length width, double scale)
      : graph_(graph),
        width_(width),
        scale_(scale),
        is_back_(graph.edges.size()),
        chains_(graph.edges.size()) {}

  Layered lay_out(Length least_width) {
    const std::vector<size_t> order = topological_order();
    assign_rows(order, static_cast<size_t>(std::max(1.0, width_ / (least_width + gap()))));
    add_waypoints();
    order_rows();
    for (size_t row = 0; row < rows_.size(); ++row) size_row(row);
    place_across();
    return route();
  }

 private:
  // A node, or a waypoint.
  struct Slot {
    size_t row = 0;
    Size size;
    Length x, y;  // of the middle of its top
    std::vector<size_t> above, below;
  };
  // The level stretch of one or more edges that leave the same place, in the gap under a row.
  struct Bus {
    Length source, left, right;
    std::vector<Length> drops;
    int track = 0;
  };
  struct Hop {
    size_t edge = 0;
    Length from, to;
  };

  Length gap() const { return 10_pt * scale_; }
  Length pitch() const { return 5.5_pt * scale_; }
  bool is_node(size_t slot) const { return slot < graph_.nodes; }

  // Also marks the edges that close a loop. Of two nodes that could come next, the one written first does.
  std::vector<size_t> topological_order() {
    std::vector<int> state(graph_.nodes);
    const std::function<void(size_t)> visit = [&](size_t node) {
      state[node] = 1;
      for (size_t edge = 0; edge < graph_.edges.size(); ++edge) {
        if (graph_.edges[edge].from != node) continue;
        is_back_[edge] = state[graph_.edges[edge].to] == 1;
        if (state[graph_.edges[edge].to] == 0) visit(graph_.edges[edge].to);
      }
      state[node] = 2;
    };
    for (size_t node = 0; node < graph_.nodes; ++node) {
      if (state[node] == 0) visit(node);
    }
    std::vector<size_t> order;
    const auto is_ready = [&](size_t node) {
      for (size_t edge = 0; edge < graph_.edges.size(); ++edge) {
        if (!is_back_[edge] && graph_.edges[edge].to == node && state[graph_.edges[edge].from] != 3)
          return false;
      }
      return state[node] != 3;
    };
    for (size_t node = 0; order.size() < graph_.nodes;) {
      if (is_ready(node))
        state[node] = 3, order.push_back(std::exchange(node, 0));
      else
        ++node;
    }
    return order;
  }

  void assign_rows(const std::vector<size_t>& order, size_t most_across) {
    slots_.resize(graph_.nodes);
    for (const size_t node : order) {
      size_t& row = slots_[node].row;
      for (size_t edge = 0; edge < graph_.edges.size(); ++edge) {
        if (!is_back_[edge] && graph_.edges[edge].to == node)
          row = std::max(row, slots_[graph_.edges[edge].from].row + 2);
      }
      while (row < rows_.size() && rows_[row].size() >= most_across) row += 2;
      rows_.resize(std::max(rows_.size(), row + 2));
      rows_[row].push_back(node);
    }
  }

  // An edge from a node to itself has only its label, under the node.
  void add_waypoints() {
    for (size_t edge = 0; edge < graph_.edges.size(); ++edge) {
      const Graph::Edge& ends = graph_.edges[edge];
      const size_t upper = is_back_[edge] ? ends.to : ends.from, lower = is_back_[edge] ? ends.from : ends.to;
      std::vector<size_t>& chain = chains_[edge] = {upper};
      const size_t first = slots_[upper].row + 1, last = upper == lower ? first : slots_[lower].row - 1;
      for (size_t row = first; row <= last; ++row) {
        chain.push_back(slots_.size());
        rows_[row].push_back(slots_.size());
        slots_.push_back({row});
      }
      labels_.push_back(is_back_[edge] ? chain.back() : chain[1]);
      slots_[labels_.back()].size = ends.label;
      if (upper == lower) slots_.back().size = {ends.label.width + gap(), std::max(ends.label.height, gap())};
      if (upper != lower) chain.push_back(lower);
      for (size_t i = 1; i < chain.size(); ++i)
        slots_[chain[i - 1]].below.push_back(chain[i]), slots_[chain[i]].above.push_back(chain[i - 1]);
    }
  }

  size_t crossings() const {
    size_t count = 0;
    for (const std::vector<size_t>& row : rows_) {
      std::vector<Length> ends;
      for (const size_t slot : row) {
        const size_t earlier = ends.size();
        for (const size_t next : slots_[slot].below) {
          count += std::count_if(ends.begin(), ends.begin() + earlier,
                                 [&](Length end) { return end > slots_[next].x; });
          ends.push_back(slots_[next].x);
        }
      }
    }
    return count;
  }

  Length mean_of(const std::vector<size_t>& neighbours, Length otherwise) const {
    Length sum;
    for (const size_t slot : neighbours) sum += slots_[slot].x;
    return neighbours.empty() ? otherwise : sum / static_cast<double>(neighbours.size());
  }

  // Neighbours change places wherever that uncrosses the edges that lead on from them.
  void transpose(std::vector<size_t>& row, bool down) {
    const auto crossed = [&](size_t left, size_t right) {
      size_t count = 0;
      for (const auto side : {&Slot::above, &Slot::below}) {
        const size_t weight = (side == &Slot::above) == down ? 2 : 1;
        for (const size_t one : slots_[left].*side) {
          for (const size_t other : slots_[right].*side)
            count += slots_[one].x > slots_[other].x ? weight : 0;
        }
      }
      return count;
    };
    for (size_t pass = 0; pass < std::min<size_t>(row.size(), 8); ++pass) {
      for (size_t i = 1; i < row.size(); ++i) {
        if (crossed(row[i], row[i - 1]) < crossed(row[i - 1], row[i])) std::swap(row[i - 1], row[i]);
      }
    }
  }

  // Each slot goes to the mean of its neighbours on one side. Until place_across(), x is only a slot's place
  // in its row.
  void sweep_order(bool down, bool transposes) {
    for (size_t step = 0; step < rows_.size(); ++step) {
      std::vector<size_t>& row = rows_[down ? step : rows_.size() - 1 - step];
      for (const size_t slot : row)
        slots_[slot].x = mean_of(down ? slots_[slot].above : slots_[slot].below, slots_[slot].x);
      std::ranges::stable_sort(row, {}, [&](size_t slot) { return slots_[slot].x; });
      if (transposes) transpose(row, down);
      for (size_t place = 0; place < row.size(); ++place)
        slots_[row[place]].x = 1_pt * static_cast<double>(place);
    }
  }

  // The written order stands unless another has fewer crossings. A small graph is also tried from shuffles.
  void order_rows() {
    constexpr int sweeps_in_a_try = 6;
    const int sweeps = sweeps_in_a_try * (slots_.size() < 150 ? 8 : 1);
    Scatter scatter(0);
    auto best = rows_;
    size_t fewest = SIZE_MAX;
    for (int sweep = 0; sweep < sweeps && fewest > 0; ++sweep) {
      for (size_t row = 0; row < rows_.size() && sweep > 0 && sweep % sweeps_in_a_try == 0; ++row) {
        for (const size_t slot : rows_[row]) slots_[slot].x = 1_pt * scatter.next();
        std::ranges::stable_sort(rows_[row], {}, [&](size_t slot) { return slots_[slot].x; });
      }
      sweep_order(sweep % 2 == 0, sweep % sweeps_in_a_try > 0);
      if (const size_t count = crossings(); count < fewest) fewest = count, best = rows_;
    }
    rows_ = std::move(best);
  }

  // The narrowest nodes are sized first, and leave what they do not need to the others.
  void size_row(size_t row) {
    std::vector<size_t> nodes = rows_[row];
    std::erase_if(nodes, [&](size_t slot) { return !is_node(slot); });
    Length left = width_ - gap() * static_cast<double>(rows_[row].size()) + gap() - 2_pt;
    for (const size_t node : nodes) slots_[node].size = graph_.size_of(node, width_ - 2_pt);
    std::ranges::stable_sort(nodes, {}, [&](size_t node) { return slots_[node].size.width; });
    for (size_t i = 0; i < nodes.size(); ++i) {
      Size& size = slots_[nodes[i]].size;
      const Length share = std::max(left / static_cast<double>(nodes.size() - i), 20_pt);
      if (size.width > share) size = graph_.size_of(nodes[i], share);
      left -= size.width;
    }
  }

  // As near to where each wants to be as their order and widths allow: pooled adjacent violators.
  void settle_row(const std::vector<size_t>& row, bool down) {
    std::vector<Length> offsets;
    std::vector<std::pair<Length, size_t>> pools;  // where the row would start, and for how many slots
    Length used;
    for (const size_t index : row) {
      const Slot& slot = slots_[index];
      offsets.push_back(used + slot.size.width / 2);
      used += slot.size.width + gap();
      pools.emplace_back(mean_of(down ? slot.above : slot.below, slot.x) - offsets.back(), 1);
      while (pools.size() > 1 && pools[pools.size() - 2].first > pools.back().first) {
        const auto [start, count] = pools.back();
        pools.pop_back();
        pools.back().second += count;
        pools.back().first +=
            (start - pools.back().first) * (static_cast<double>(count) / pools.back().second);
      }
    }
    size_t place = 0;
    for (const auto& [start, count] : pools) {
      for (const size_t end = place + count; place < end; ++place)
        slots_[row[place]].x = std::max(1_pt, std::min(start, width_ - 1_pt - used + gap())) + offsets[place];
    }
  }

  // Moves a run of an edge's waypoints into line, as near to `wanted` as their neighbours allow.
  bool straighten(std::span<const size_t> run, Length wanted) {
    Length least = 0_pt, most = width_;
    for (const size_t index : run) {
      const std::vector<size_t>& row = rows_[slots_[index].row];
      const auto place = std::ranges::find(row, index);
      const auto clearance = [&](size_t other) {
        return (slots_[other].size.width + slots_[index].size.width) / 2 + gap() * 0.7;
      };
      least = std::max(least, place == row.begin() ? slots_[index].size.width / 2 + 1_pt
                                                   : slots_[place[-1]].x + clearance(place[-1]));
      most = std::min(most, place + 1 == row.end() ? width_ - slots_[index].size.width / 2 - 1_pt
                                                   : slots_[place[1]].x - clearance(place[1]));
    }
    if (least > most) return false;
    for (const size_t index : run) slots_[index].x = std::clamp(wanted, least, most);
    return true;
  }

  void place_across() {
    constexpr int sweeps = 5;
    for (Slot& slot : slots_) slot.x = width_ / 2;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      const bool down = sweep % 2 == 0;
      for (size_t step = 0; step < rows_.size(); ++step)
        settle_row(rows_[down ? step : rows_.size() - 1 - step], down);
    }
    // A label reads best over the step that it leads to.
    for (size_t row = 1; row < rows_.size(); row += 2) settle_row(rows_[row], false);
    for (int pass = 0; pass < 3; ++pass) {
      for (const std::vector<size_t>& chain : chains_) {
        std::span<const size_t> run = std::span(chain).subspan(1, chain.size() - 2);
        while (run.size() > 1 && !straighten(run, slots_[run[run.size() / 2]].x)) run = run.subspan(1);
      }
    }
    Length left = width_, right;
    for (const Slot& slot : slots_)
      left = std::min(left, slot.x - slot.size.width / 2),
      right = std::max(right, slot.x + slot.size.width / 2);
    for (Slot& slot : slots_) slot.x -= left - 1_pt;
    width_ = std::min(width_, right - left + 2_pt);
  }

  // An edge meets a node straight on if the node is wide enough, and otherwise near its end. One that runs
  // upwards goes farther out, so that it shares no stretch with those that run down.
  Length port(size_t slot, Length other, bool is_back) const {
    const Length margin = (is_back ? 8_pt : 14_pt) * scale_;
    const Length reach = is_node(slot) ? std::max(slots_[slot].size.width / 2 - margin, 0_pt) : 0_pt;
    return std::clamp(other, slots_[slot].x - reach, slots_[slot].x + reach);
  }

  // Those in the gap above a row.
  std::vector<Hop> hops_into(size_t row) const {
    std::vector<Hop> hops;
    for (size_t edge = 0; edge < chains_.size(); ++edge) {
      const std::vector<size_t>& chain = chains_[edge];
      for (size_t i = 1; i < chain.size(); ++i) {
        if (slots_[chain[i]].row != row) continue;
        const Length from = port(chain[i - 1], slots_[chain[i]].x, is_back_[edge]);
        hops.push_back({edge, from, port(chain[i], from, is_back_[edge])});
      }
    }
    return hops;
  }

  // A bus lies above another if that makes fewer crossings. Gives the number of tracks.
  static int assign_tracks(std::vector<Bus>& buses) {
    const auto covers = [](const Bus& bus, Length x) { return x > bus.left - 2_pt && x < bus.right + 2_pt; };
    const auto cost = [&](const Bus& upper, const Bus& lower) {
      return (covers(upper, lower.source) ? 1 : 0) +
             std::ranges::count_if(upper.drops, [&](Length drop) { return covers(lower, drop); });
    };
    for (size_t i = 1; i < buses.size(); ++i) {
      for (size_t j = i; j > 0 && cost(buses[j], buses[j - 1]) <= cost(buses[j - 1], buses[j]); --j)
        std::swap(buses[j], buses[j - 1]);
    }
    int tracks = 0;
    for (size_t i = 0; i < buses.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        const bool merges = buses[i].drops.size() == 1 && buses[i].drops == buses[j].drops;
        if (!merges && buses[i].left < buses[j].right + 4_pt && buses[j].left < buses[i].right + 4_pt)
          buses[i].track = std::max(buses[i].track, buses[j].track + 1);
      }
      tracks = std::max(tracks, buses[i].track + 1);
    }
    return tracks;
  }

  static std::vector<Bus> buses_of(const std::vector<Hop>& hops) {
    std::vector<Bus> buses;
    for (const Hop& hop : hops) {
      if (distance_between({hop.from}, {hop.to}) < 0.01_pt) continue;
      auto bus = std::ranges::find(buses, hop.from, &Bus::source);
      if (bus == buses.end()) bus = buses.insert(bus, {hop.from, hop.from, hop.from});
      bus->left = std::min(bus->left, hop.to), bus->right = std::max(bus->right, hop.to);
      bus->drops.push_back(hop.to);
    }
    return buses;
  }

  // Adds the corners in the gap above a row, which starts at `top`. Gives the gap's height.
  Length route_gap(size_t row, Length top, std::vector<Points>& routes) const {
    const std::vector<Hop> hops = hops_into(row);
    std::vector<Bus> buses = buses_of(hops);
    const int tracks = assign_tracks(buses);
    const bool has_heads_above = row % 2 == 1 && std::ranges::any_of(hops, [&](const Hop& hop) {
                                   return is_back_[hop.edge] && slots_[chains_[hop.edge][0]].row + 1 == row;
                                 });
    const double above = has_heads_above ? 1.6 : 0.8, below = row % 2 == 0 ? 1.6 : 0.8;
    for (const Hop& hop : hops) {
      const auto bus = std::ranges::find(buses, hop.from, &Bus::source);
      const Length y = top + pitch() * (above + (bus == buses.end() ? 0 : bus->track));
      routes[hop.edge].insert(routes[hop.edge].end(), {{hop.from, y}, {hop.to, y}});
    }
    return hops.empty() ? 0_pt : pitch() * (above + tracks - 1 + below);
  }

  Rect box_of(size_t index) const {
    const Slot& slot = slots_[index];
    return {slot.x - slot.size.width / 2, slot.y, slot.size.width, slot.size.height};
  }

  // From its corners, to the nodes at its ends.
  void complete(size_t edge, Points& route) const {
    const Rect upper = box_of(chains_[edge].front()), lower = box_of(chains_[edge].back());
    if (!is_node(chains_[edge].back())) {
      const Length middle = route.front().x, half = 4_pt * scale_, turn = lower.centre().y;
      route = {{middle - half, upper.bottom()},
               {middle - half, turn},
               {middle + half, turn},
               {middle + half, upper.bottom()}};
      return;
    }
    route.insert(route.begin(), {route.front().x, upper.bottom()});
    route.push_back({route.back().x, lower.y});
    if (is_back_[edge]) std::ranges::reverse(route);
  }

  Layered route() {
    Layered layered{.routes = std::vector<Points>(chains_.size())};
    Length y = 1_pt;
    for (size_t row = 0; row < rows_.size(); ++row) {
      y += route_gap(row, y, layered.routes);
      Length height;
      for (const size_t slot : rows_[row])
        slots_[slot].y = y, height = std::max(height, slots_[slot].size.height);
      y += height;
    }
    layered.size = {width_, y + 1_pt};
    for (size_t node = 0; node < graph_.nodes; ++node) layered.nodes.push_back(box_of(node));
    for (size_t edge = 0; edge < chains_.size(); ++edge) {
      complete(edge, layered.routes[edge]);
      layered.labels.push_back(box_of(labels_[edge]));
    }
    return layered;
  }

  const Graph& graph_;
  Length width_;
  double scale_;
  std::vector<bool> is_back_;
  std::vector<Slot> slots_;                  // the nodes first
  std::vector<std::vector<size_t>> rows_;    // of slots
  std::vector<std::vector<size_t>> chains_;  // the slots along each edge, from the top
  std::vector<size_t> labels_;               // the slot that has each edge's
};

}  // namespace

Layered lay_out_graph(const Graph& graph, Length width, Length least_width, double scale) {
  return Layerer(graph, width, scale).lay_out(least_width);
}

}  // namespace muster::aids
