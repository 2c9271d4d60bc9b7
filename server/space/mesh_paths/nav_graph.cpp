#include "space/mesh_paths/nav_graph.hpp"

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

constexpr uint32_t area_work = 8, exit_work = 4, lookup_work = 10, height_work = 40;

NavArea area_of(const NavPolygon& polygon, const PolygonPiece& piece) {
    return {uint64_t{piece.shape_hash} << 32U | polygon.ref, &polygon, &piece, piece.cost};
}

float rounding_within(const Aabb3& level) {
    return 0.002F + 0x1p-22F * std::max({-level.low.x, -level.low.y, level.high.x, level.high.y});
}

/// Whether the circle, taken as a ball, reaches the box.
bool reaches(const CostCircle& circle, const Aabb3& box) {
    return overlap(Aabb2::around(circle.centre.flat(), circle.radius_m), box.flat()) &&
           circle.centre.z + circle.radius_m >= box.low.z && circle.centre.z - circle.radius_m <= box.high.z;
}

/// The edge of `polygon` that is the other side of the portal.
const NavEdge& edge_at(const NavMesh& nav, const NavPolygon& polygon, const NavPortal& portal) {
    return *std::ranges::min_element(nav.links_of(polygon), {}, [&](const NavEdge& edge) {
        const NavPortal back = NavMesh::portal_of(polygon, edge);
        return distance_squared(back.from.flat(), portal.to.flat()) +
               distance_squared(back.to.flat(), portal.from.flat());
    });
}

/// Where a point of a polygon's edge lies along the part of it that is shared with a neighbour.
float share_of(const NavEdge& edge, float along_edge) { return (along_edge - edge.begin) / (edge.end - edge.begin); }

}  // namespace

NavGraph::NavGraph(const MeshTerrain& ground, const PolygonClusters& clusters, const ObstacleBoxes& boxes,
                   const PathRequest& request)
    : ground_(ground),
      nav_(ground.nav_mesh()),
      links_(ground.links()),
      clusters_(clusters),
      boxes_(boxes),
      request_(request),
      costs_(request.travels != nullptr ? *request.travels : plain_walker),
      rounding_m_(rounding_within(ground.bounds())),
      has_overlays_(!boxes.empty() || !request.avoided.empty()) {}

Position NavGraph::position_of(const NavPlace& place) const {
    return ground_.position_on(nav_.nav_point(*place.area.polygon, place.point.flat()));
}

/// Whether the box stops a body on any of the polygon that it covers.
bool NavGraph::lies_under(const NavPolygon& polygon, const ObstacleBox& box, const Footprint& footprint) {
    constexpr float roughness_m = 0.3F;  // The navmesh's height error.
    const float body_m = ground_.settings().height_m;
    const float low_z = polygon.bounds.low.z - roughness_m;
    const float high_z = polygon.bounds.high.z + roughness_m;
    if (!box.stops_between(low_z, high_z, body_m)) return false;
    if (box.stops_at(low_z, body_m) && box.stops_at(high_z, body_m)) return true;
    const auto stops_near = [&](Vec2 point) {
        work += height_work;
        return box.stops_at(ground_.height_of(nav_.nav_point(polygon, polygon.nearest_to(point))), body_m);
    };
    return stops_near(footprint.centre()) || std::ranges::any_of(footprint.faces(), [&](const Footprint::Face& face) {
               return stops_near(footprint.centre() + face.normal * face.offset_m);
           });
}

const std::vector<PolygonPiece>* NavGraph::pieces_of(const NavPolygon& polygon) {
    if (!has_overlays_) return nullptr;
    const auto [entry, is_new] = cut_.try_emplace(polygon.ref);
    if (is_new) {
        work += lookup_work + static_cast<uint32_t>(request_.avoided.size());
        std::vector<Overlay> overlays;
        const float radius_m = request_.radius + clearance_m + rounding_m_;
        boxes_.for_each_near(polygon.bounds.flat(), 1.5F * radius_m, [&](EntityId /*id*/, const ObstacleBox& box) {
            work += exit_work;
            const Footprint footprint = box.footprint(radius_m);
            if (lies_under(polygon, box, footprint)) overlays.push_back({footprint, infinity});
        });
        for (const CostCircle& circle : request_.avoided)
            if (reaches(circle, polygon.bounds))
                overlays.push_back({Footprint::octagon(circle.centre.flat(), circle.radius_m), circle.cost});
        if (!overlays.empty())
            entry->second = cut_polygon(nav_, polygon, costs_.per_m[polygon.terrain], overlays, work);
    }
    return entry->second ? &*entry->second : nullptr;
}

bool NavGraph::is_whole(uint32_t cluster) {
    if (!has_overlays_) return true;
    const auto [entry, is_new] = whole_clusters_.try_emplace(cluster, true);
    if (!is_new) return entry->second;
    work += lookup_work + static_cast<uint32_t>(request_.avoided.size());
    const Aabb2& bounds = clusters_.at(cluster).bounds;
    bool& whole = entry->second;
    boxes_.for_each_near(bounds, 1.5F * (request_.radius + clearance_m + rounding_m_),
                         [&](EntityId /*id*/, const ObstacleBox& /*box*/) {
                             ++work;
                             whole = false;
                         });
    for (const CostCircle& circle : request_.avoided)
        whole = whole && !reaches(circle, {at_height(bounds.low, -infinity), at_height(bounds.high, infinity)});
    return whole;
}

bool NavGraph::may_enter(const NavPolygon& polygon) const {
    return !has_terrain(costs_.closed, polygon.terrain) &&
           (scope.within.empty() || std::ranges::binary_search(scope.within, clusters_.index_of(polygon.ref)));
}

std::optional<NavArea> NavGraph::whole_area(const NavPolygon& polygon) {
    const float cost = costs_.per_m[polygon.terrain];
    if (scope.by_clusters)
        if (const uint32_t cluster = clusters_.index_of(polygon.ref); is_whole(cluster))
            return NavArea{NavArea::cluster_bit | cluster, &polygon, nullptr, cost};
    if (pieces_of(polygon) != nullptr) return std::nullopt;
    return NavArea{polygon.ref, &polygon, nullptr, cost};
}

NavPlace NavGraph::place_in(const NavPolygon& polygon, const PolygonPiece& piece, Vec2 local) const {
    return {area_of(polygon, piece), nav_.nav_point(polygon, polygon.all_corners[0].flat() + local).point};
}

std::optional<NavPlace> NavGraph::place_near(const NavPoint& point, float within_m) {
    const NavPolygon& polygon = *point.polygon;
    if (!may_enter(polygon)) return std::nullopt;
    if (const std::optional<NavArea> whole = whole_area(polygon)) return NavPlace{*whole, point.point};
    const Vec2 local = point.point.flat() - polygon.all_corners[0].flat();
    const PolygonPiece* nearest = nullptr;
    float least_m = within_m + rounding_m_;
    for (const PolygonPiece& piece : *pieces_of(polygon)) {
        work += 2;
        if (const float away_m = distance(piece.nearest_to(local), local); away_m < least_m) {
            least_m = away_m;
            nearest = &piece;
        }
    }
    if (nearest == nullptr) return std::nullopt;
    if (least_m <= rounding_m_) return NavPlace{area_of(polygon, *nearest), point.point};
    return place_in(polygon, *nearest, nearest->nearest_to(local));
}

std::optional<NavArea> NavGraph::find_area(uint64_t key, const NavPoint& point) {
    if (!may_enter(*point.polygon)) return std::nullopt;
    if (const std::optional<NavArea> whole = whole_area(*point.polygon)) return whole;
    const std::vector<PolygonPiece>& pieces = *pieces_of(*point.polygon);
    work += static_cast<uint32_t>(pieces.size() / 8);
    const auto same = std::ranges::find(pieces, key >> 32U, &PolygonPiece::shape_hash);
    if (same != pieces.end()) return area_of(*point.polygon, *same);
    const std::optional<NavPlace> place = place_near(point, 0);
    return place ? std::optional(place->area) : std::nullopt;
}

void NavGraph::add_places_of(const NavPolygon& polygon, Vec2 point, std::vector<NavPlace>& places) {
    work += area_work;
    if (!may_enter(polygon)) return;
    if (const std::optional<NavArea> whole = whole_area(polygon)) {
        places.push_back({*whole, nav_.nav_point(polygon, polygon.nearest_to(point)).point});
        for (const Vec3 corner : polygon.corners()) places.push_back({*whole, corner});
        return;
    }
    for (const PolygonPiece& piece : *pieces_of(polygon)) {
        work += area_work;
        places.push_back(place_in(polygon, piece, piece.nearest_to(point - polygon.all_corners[0].flat())));
    }
}

/// `first` and `last` are the part of the portal that the area being left has, as shares of its length.
void NavGraph::add_exits(const NavPolygon& next, const NavPortal& portal, float first, float last) {
    constexpr float narrowest_m = 0.001F;
    work += exit_work;
    if (!may_enter(next)) return;
    const auto add = [&](const NavArea& area, float from, float to) {
        const Vec3 way = portal.to - portal.from;
        if (from <= 0 && to >= 1) {
            exits_.push_back({area, portal});
        } else if ((to - from) * length(way.flat()) > narrowest_m) {
            exits_.push_back({area, {portal.from + way * from, to >= 1 ? portal.to : portal.from + way * to}});
        }
    };
    if (const std::optional<NavArea> whole = whole_area(next)) return add(*whole, first, last);
    const NavEdge& back = edge_at(nav_, next, portal);
    for (const PolygonPiece& piece : *pieces_of(next)) {
        ++work;
        for (const PolygonPiece::Rim& rim : piece.rims)
            if (rim.edge == back.edge)
                add(area_of(next, piece), std::max(first, 1 - share_of(back, rim.end)),
                    std::min(last, 1 - share_of(back, rim.begin)));
    }
}

void NavGraph::add_link(const NavLink& link, const NavArea& area) {
    work += exit_work;
    if (has_terrain(costs_.closed, link.type)) return;
    const auto [near, far] = scope.is_backward ? std::pair{link.to, link.from} : std::pair{link.from, link.to};
    const std::optional<NavPlace> here = place_near(near, 0);
    if (!here || here->area.key != area.key) return;
    if (const std::optional<NavPlace> there = place_near(far, 0))
        exits_.push_back({there->area, {near.point, far.point}, &link});
}

std::span<const NavExit> NavGraph::exits_of(const NavArea& area) {
    work += area_work;
    exits_.clear();
    const NavPolygon& here = *area.polygon;
    if (area.is_cluster()) {
        const PolygonClusters::Cluster& cluster = clusters_.at(clusters_.index_of(here.ref));
        for (const PolygonClusters::Border& border : cluster.borders)
            add_exits(polygon(border.to), border.portal, 0, 1);
        for (const NavLink* link : scope.is_backward ? cluster.entering : cluster.leaving) add_link(*link, area);
        return exits_;
    }
    for (const NavEdge& edge : nav_.links_of(here)) {
        if (area.piece == nullptr) {
            add_exits(polygon(edge.to), NavMesh::portal_of(here, edge), 0, 1);
            continue;
        }
        for (const PolygonPiece::Rim& rim : area.piece->rims)
            if (rim.edge == edge.edge)
                add_exits(polygon(edge.to), NavMesh::portal_of(here, edge), std::max(share_of(edge, rim.begin), 0.F),
                          std::min(share_of(edge, rim.end), 1.F));
    }
    if (area.piece != nullptr) {
        const std::vector<PolygonPiece>& pieces = *pieces_of(here);
        work += exit_work * static_cast<uint32_t>(area.piece->borders.size());
        for (const PolygonPiece::Border& border : area.piece->borders)
            exits_.push_back({area_of(here, pieces[border.to]), border.portal});
    }
    for (const NavLink& link : scope.is_backward ? links_.entering(here) : links_.leaving(here)) add_link(link, area);
    return exits_;
}

}  // namespace hearsay
