// Joins a world, walks east for forty ticks, and says what it meets. Usage: stroll [HOST:PORT [TOKEN]]
#include <hearsay/client.hpp>
#include <iostream>

using namespace hearsay::client;

int main(int argc, char** argv) {
    Loop loop;
    Client client(loop, {.address = argc > 1 ? argv[1] : "127.0.0.1:7777",
                         .token = argc > 2 ? argv[2] : "",
                         .name = "stroller",
                         .reconnect = false});
    const View& view = client.view();
    int steps = 0;

    client.on.enter = [&](const Entity& entity) {
        const Vec3 place = view.place(entity);
        std::cout << "I see a " << view.kind(entity) << " at " << place.x << ", " << place.y << '\n';
    };
    client.on.update = [&] {
        client.steer(1, 0);
        ++steps;
    };
    client.on.disconnect = [](const Disconnection& why) { std::cerr << why.message << '\n'; };

    loop.run_until([&] { return steps >= 40 || client.is_closed(); });
    if (const auto place = client.predicted_place()) std::cout << "I am at " << place->x << ", " << place->y << '\n';
    return client.is_closed() ? 1 : 0;
}
