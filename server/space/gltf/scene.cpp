#include "space/gltf/scene.hpp"

#include <algorithm>
#include <ranges>

#include "core/math/exact_math.hpp"
#include "space/gltf/meshes.hpp"
#include "space/gltf/nodes.hpp"

namespace hearsay::gltf {
namespace {

class SceneReader {
public:
    SceneReader(const MapPart& part, const std::set<std::string>& kinds, Files& files, LevelGeometry& geometry)
        : part_(part), kinds_(kinds), limits_(files.limits()), geometry_(geometry), file_(part.file, files) {}

    void read(const Transform& to_world) {
        for (const tinygltf::Material& material : file_.model().materials)
            material_labels_.push_back(geometry_.add_label(material.name));
        // Instancing multiplies triangles, so all are counted before any is made.
        const std::vector<Visit> solids = walk(to_world);
        double triangles = 0;
        for (const Visit& visit : solids) {
            const auto copies = static_cast<double>(Instances(file_, accessors_, visit.node).size());
            for (const Primitive& primitive : primitives_at(visit))
                triangles += copies * static_cast<double>(primitive.corners.size()) / 3;
            geometry_.check_room_for(triangles, limits_, {part_.file});
        }
        for (const Visit& visit : solids) {
            const Instances instances(file_, accessors_, visit.node);
            for (const Primitive& primitive : primitives_at(visit))
                for (size_t at = 0; at < instances.size(); ++at)
                    add_triangles(visit, primitive, visit.to_world * instances[at]);
        }
    }

private:
    struct Visit {
        int node;
        Transform to_world;
        uint32_t label = LevelGeometry::no_label;
        bool is_entity = false;  ///< It spawns, or lies within a node that does.
    };

    const std::vector<Primitive>& primitives_at(const Visit& visit) {
        return meshes_.primitives_of(file_.model().nodes[visit.node].mesh);
    }

    /// Those of the default scene, or of the first. In a file with no scene, the nodes that have no parent.
    std::vector<int> roots() const {
        const tinygltf::Model& model = file_.model();
        if (!model.scenes.empty()) return file_.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
        std::set<int> children;
        for (const tinygltf::Node& node : model.nodes) children.insert(node.children.begin(), node.children.end());
        std::vector<int> found;
        for (int at = 0; at < static_cast<int>(model.nodes.size()); ++at)
            if (!children.contains(at)) found.push_back(at);
        return found;
    }

    /// Adds the objects, and returns the nodes whose meshes are part of the level.
    std::vector<Visit> walk(const Transform& to_world) {
        std::vector<Visit> waiting;
        std::vector<bool> is_reached(file_.model().nodes.size());
        const auto reach = [&](const std::vector<int>& children, Visit parent) {
            for (const int child : std::views::reverse(children)) {
                const tinygltf::Node& node = file_.at(file_.model().nodes, child, "node");
                if (is_reached[child]) file_.refuse(title_of(node, child) + " has two parents, or is its own ancestor");
                is_reached[child] = true;
                parent.node = child;
                waiting.push_back(parent);
            }
        };
        std::vector<Visit> solids;
        for (reach(roots(), {0, to_world}); !waiting.empty();) {
            Visit visit = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = file_.model().nodes[visit.node];
            visit.to_world = visit.to_world * transform_of(file_, visit.node);
            visit.label = geometry_.add_label(node.name, visit.label);
            if (const std::optional<MapObject> object = object_for(node, kinds_)) {
                add_objects(visit, *object);
                visit.is_entity = visit.is_entity || kinds_.contains(object->class_name);
            }
            // A mesh with no instances would take time that the limit on triangles does not bound.
            if (node.mesh != -1 && !visit.is_entity && Instances(file_, accessors_, visit.node).size() > 0)
                solids.push_back(visit);
            reach(node.children, visit);
        }
        return solids;
    }

    Vec3 place(const Visit& visit, Transform::Point point) const {
        if (const std::optional<Vec3> placed = level_point(point)) return *placed;
        const bool is_number = std::ranges::all_of(point, [](double it) { return std::isfinite(it); });
        file_.refuse("a point of " + title_of(file_.model().nodes[visit.node], visit.node) + " " +
                     std::string(is_number ? too_far_from_origin : "is not a number"));
    }

    void add_objects(const Visit& visit, MapObject object) {
        size_t bytes = sizeof object + object.name.size() + object.class_name.size() + part_.file.size();
        for (const auto& property : object.properties)
            bytes += sizeof property + property.first.size() + property.second.size();
        const Instances instances(file_, accessors_, visit.node);
        if (kinds_.contains(object.class_name) && instances.size() > limits_.entities)
            file_.refuse(title_of(file_.model().nodes[visit.node], visit.node) + " spawns " +
                         std::to_string(instances.size()) + " entities, over the limit of " +
                         std::to_string(limits_.entities) + "; raise it with --max-entities");
        file_.reserve(static_cast<double>(bytes) * static_cast<double>(instances.size()));
        object.where = {part_.file};
        // A node that is not turned has the heading 0, mirrored or not.
        const Transform::Point ahead{part_.mirror == MeshSettings::Mirror::x ? -1.0 : 1.0, 0, 0};
        for (size_t at = 0; at < instances.size(); ++at) {
            const Transform to_world = visit.to_world * instances[at];
            const Vec3 origin = place(visit, to_world({}));
            const double x = to_world(ahead)[0] - to_world({})[0];
            const double y = to_world(ahead)[1] - to_world({})[1];
            const double size = std::abs(x) + std::abs(y);
            object.at = origin.flat();
            object.z = origin.z;
            object.facing_degrees =
                std::isnormal(size)
                    ? exact::heading_degrees({static_cast<float>(x / size), static_cast<float>(y / size)})
                    : 0;
            geometry_.objects.push_back(object);
        }
    }

    void add_triangles(const Visit& visit, const Primitive& primitive, const Transform& to_world) {
        geometry_.label_next_triangles({primitive.material == -1
                                            ? LevelGeometry::no_label
                                            : file_.at(material_labels_, primitive.material, "material"),
                                        visit.label});
        const auto corner = [&](size_t at) {
            const double* const point = &primitive.positions[size_t{3} * primitive.corners[at]];
            return place(visit, to_world({point[0], point[1], point[2]}));
        };
        const bool mirrors = to_world.mirrors();
        for (size_t at = 0; at < primitive.corners.size(); at += 3)
            geometry_.triangles.push_back({corner(at), corner(at + (mirrors ? 2 : 1)), corner(at + (mirrors ? 1 : 2))});
    }

    const MapPart& part_;
    const std::set<std::string>& kinds_;
    const Limits& limits_;
    LevelGeometry& geometry_;
    Container file_;
    Accessors accessors_{file_};
    Meshes meshes_{file_, accessors_};
    std::vector<uint32_t> material_labels_;
};

}  // namespace

void read_scene(const MapPart& part, const std::set<std::string>& kinds, Files& files, const Transform& to_world,
                LevelGeometry& geometry) {
    SceneReader(part, kinds, files, geometry).read(to_world);
}

}  // namespace hearsay::gltf
