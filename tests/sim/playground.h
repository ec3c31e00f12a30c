#pragma once

#include "sim/step.h"

#include <functional>
#include <string>
#include <vector>

namespace tactus::test {

inline constexpr std::uint16_t jump = 1;
inline constexpr std::uint16_t attack = 2;

sim::Fixed fixed(double value);
double pixels(sim::Fixed value);
sim::Box box(double left, double top, double right, double bottom);

struct Put {
    std::string type;
    double x = 0;
    double y = 0;
    bool faces_left = false;
    int seat = -1; ///< The player who controls it.
    double width = 0;
    double height = 0;
    std::size_t level = 0; ///< Only the first has the map.
};

/// A level of 16-pixel cells, drawn with:
///   # solid     - one-way    H ladder     W back wall    ~ water    ^ hazard
///   i ice       > conveyor   o spring     B brick (hardness 3)      G glass (on the layer `glass`)
///   / and L  floors at 45 degrees, rising to the right and to the left;    p  a one-way floor like /
///   a b      the low and high halves of a 1:2 floor rising to the right;   c d  the high and low of one falling
///   7 and F  ceilings at 45 degrees, lowest at the right and at the left
///   | a wall two pixels thick    _ a step six pixels high    w a bumpy floor
struct Scene {
    std::vector<std::string> map;
    std::string script;
    std::vector<Put> objects;
    sim::Animation sheet; ///< What any `sheet` line loads. Its names are indices in Playground::names.
    int left = 0;         ///< The map's first column, in cells. Objects move with it.
    int top = 0;
    bool mirrored = false; ///< Reflects the map, the objects and the stick about x = 0.
    bool syncs = true;     ///< Checks each tick against a copy of the world that went through the canonical form.
    std::function<void(sim::Game&)> arrange; ///< Has the last word before the game is prepared.
};

/// A small game, compiled and running. A script fault fails the test unless `faults` is there to take it.
class Playground {
public:
    static inline const std::vector<std::string> names = {"", "blade", "tip", "hand", "step", "hardness"};

    explicit Playground(const Scene& scene);

    void hold(std::uint16_t buttons, int x = 0, int y = 0, std::uint16_t seat = 0);
    void input(const sim::Input& input) { inputs_.push_back(input); }
    void run(int ticks = 1);

    /// Objects are numbered as in Scene::objects.
    bool exists(std::size_t object) const { return find(object) != nullptr; }
    const sim::Object& operator[](std::size_t object) const;
    double x(std::size_t object = 0) const { return pixels((*this)[object].position.x); }
    double y(std::size_t object = 0) const { return pixels((*this)[object].position.y); }
    bool grounded(std::size_t object = 0) const { return ((*this)[object].contacts & sim::contact::ground) != 0; }

    /// A field or variable, by name.
    std::string text(const std::string& name, std::size_t object = 0) const;
    double number(const std::string& name, std::size_t object = 0) const { return std::stod(text(name, object)); }
    std::string global(const std::string& name) const;

    sim::Game game;
    sim::World world;
    std::vector<std::string> logs;
    std::vector<std::string>* faults = nullptr;

private:
    const sim::Object* find(std::size_t object) const;
    void take_report();

    bool mirrored_;
    bool syncs_;
    std::vector<std::uint64_t> keys_;
    std::vector<sim::Input> inputs_;
};

} // namespace tactus::test
