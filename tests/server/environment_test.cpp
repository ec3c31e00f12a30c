#include "server/operate/environment.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

Result<server::Variables> read_variables(const server::Variables& environment) {
    return server::server_variables(environment, {"TACTUS_PORT", "TACTUS_METRICS_PORT", "TACTUS_PASSWORD_FILE"});
}

TEST(ServerVariables, AMisspeltNameIsAnErrorThatShowsNoValue) {
    for (const char* name : {"TACTUS_PASWORD_FILE", "TACTUS_PASSWORD", "TACTUS_PW", "tactus_password_file",
                             "TACTUS-PASSWORD-FILE", "TACTUSPASSWORD_FILE", "TACTSU_PASSWORD_FILE", "TACUS_TICKET_KEY",
                             "TACTUS_SERVER_PASSWORD_FILE", "TACTUS_PASSWORD_FILE "}) {
        const Result<server::Variables> read = read_variables({{name, "sesame"}});
        ASSERT_FALSE(read) << name;
        EXPECT_THAT(read.error().message, testing::StartsWith(name));
        EXPECT_THAT(read.error().message, testing::Not(testing::HasSubstr("sesame")));
    }
}

TEST(ServerVariables, OtherProgramsVariablesAreLeftAlone) {
    const Result<server::Variables> read = read_variables({{"TACTUS_SERVICE_HOST", "10.0.0.11"},
                                                           {"TACTUS_SERVICE_PORT", "7460"},
                                                           {"TACTUS_SERVICE_PORT_GAME", "7460"},
                                                           {"TACTUS_PORT", "udp://10.0.0.11:7460"},
                                                           {"TACTUS_PORT_7460_UDP", "udp://10.0.0.11:7460"},
                                                           {"TACTUS_PORT_7460_UDP_ADDR", "10.0.0.11"},
                                                           {"TACTUS_METRICS_PORT", "tcp://10.0.0.12:9460"},
                                                           {"TACTUS_METRICS_PORT_9460_TCP_PROTO", "tcp"},
                                                           {"TACTUS_BIN", "/opt/tactus/bin"},
                                                           {"Tactus_DIR", "/opt/tactus"},
                                                           {"MYSQL_PASSWORD_FILE", "theirs"},
                                                           {"TACTUS_PASSWORD_FILE", "ours"}});
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_EQ(*read, (server::Variables{{"TACTUS_PASSWORD_FILE", "ours"}}));
}

} // namespace
} // namespace tactus::test
