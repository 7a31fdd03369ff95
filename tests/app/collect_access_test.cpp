#include "tests/app/collector.h"

namespace tickscope::test {
namespace {

using CollectAccess = CollectCli;

HttpRequest sent_from(const std::string& origin) { return {.headers = "Origin: " + origin + "\r\n"}; }

HttpRequest preflight_from(const std::string& origin) {
  return {
      .method = "OPTIONS",
      .type = "",
      .headers = "Origin: " + origin +
                 "\r\nAccess-Control-Request-Method: POST\r\nAccess-Control-Request-Headers: content-type\r\n"
                 "Access-Control-Request-Private-Network: true\r\n",
      .body = ""};
}

TEST_F(CollectAccess, NeedsATokenToListenBeyondLoopback) {
  for (const char* host : {"0.0.0.0", "::", "[::]", "devbox"}) {
    const Finished finished =
        shell(fmt::format(R"(TICKSCOPE_TOKEN= "$T" collect logs --port 0 --host '{}')", host));
    EXPECT_EQ(finished.status, 2);
    EXPECT_TRUE(contains(finished.err, "needs a token")) << finished.err;
  }
  expect_refused("collect logs --port 0 --token ''", "--token");
  expect_refused("collect logs --port 0 --host 127.0.0.1:80", "--host: expected an address");
  expect_refused("collect logs --port 0 --host ''", "--host: expected an address");
  for (const char* origin : {"'*'", "game.example", "https://game.example/play"})
    expect_refused(std::string("collect logs --port 0 --allow-origin ") + origin, "--allow-origin: expected");
  EXPECT_FALSE(std::filesystem::exists(folder / "logs"));
}

TEST_F(CollectAccess, TakesItsTokenInTheUrlOrAsABearerAndNeverRepeatsIt) {
  const Collector collector(folder, "", "TICKSCOPE_TOKEN='s3cret+/=&'");
  const std::string query = collector.first_line.substr(collector.first_line.find("/?token=s3cret"));
  const std::string rest = "&peer=red&run=run-00001&offset=0";
  expect_refusal(collector.ask({}), 401, "The token is missing");
  for (const std::string& wrong : {std::string("/?token=s3cret"), query + "s", std::string("/?token=x")})
    expect_refusal(collector.ask({.target = wrong + rest}), 401, "The token is wrong");
  expect_refusal(collector.ask({.headers = "Authorization: Bearer s3cret+/=&s3cret+/=&\r\n"}), 401, "wrong");
  EXPECT_EQ(log_names(), "");
  EXPECT_EQ(collector.ask({.target = query + rest}).status, 200);
  EXPECT_EQ(collector.ask({.headers = "Authorization: Bearer s3cret+/=&\r\n"}).status, 200);
  EXPECT_FALSE(contains(collector.said(), "s3cret"));

  EXPECT_EQ(collector.ask(preflight_from("http://localhost:3000")).status, 204);
  EXPECT_TRUE(collector.ask(sent_from("http://localhost:3000")).has("Access-Control-Allow-Origin"))
      << "The page must be able to read that its token is missing";
}

TEST_F(CollectAccess, AnswersOnlyToItsOwnNames) {
  const Collector collector(folder, "--allow-host DevBox.lan");
  for (const char* host : {"other.example", "other.example:7357", "localhost.other.example",
                           "127.0.0.1.other.example", "notlocalhost", "0.0.0.0", "192.0.2.1"})
    expect_refusal(collector.ask({.host = host}), 403, "--allow-host");
  for (const char* host : {"", "localhost@other.example", "other.example/.localhost"})
    expect_refusal(collector.ask({.host = host}), 403, "The Host header must name this machine");
  EXPECT_EQ(collector.ask({.headers = "Host: other.example\r\n"}).status, 403);
  EXPECT_EQ(log_names(), "");
  for (const char* host : {"localhost:9", "LOCALHOST", "127.0.0.1:7357", "[::1]:7357", "devbox.lan:80"})
    EXPECT_EQ(collector.ask({.host = host}).status, 200) << host;
}

TEST_F(CollectAccess, LetsInOnlyPagesFromLoopbackAndThoseNamed) {
  const Collector collector(folder,
                            "--allow-origin https://Game.example:443/ --allow-origin http://10.0.0.5:8080");
  for (const char* origin :
       {"https://other.example", "null", "http://localhost.other.example", "http://game.example",
        "https://game.example:444", "https://game.example.other.example", "http://10.0.0.5",
        "http://127.0.0.1@other.example", "chrome-extension://localhost"}) {
    for (const HttpRequest& request : {preflight_from(origin), sent_from(origin)}) {
      const Answer answer = collector.ask(request);
      EXPECT_EQ(answer.status, 403) << origin;
      EXPECT_FALSE(answer.has("Access-Control-")) << origin;
    }
  }
  EXPECT_EQ(log_names(), "");
  for (const std::string origin : {"http://localhost:5173", "http://127.0.0.1", "https://[::1]:8443",
                                   "http://app.localhost", "https://game.example", "http://10.0.0.5:8080"}) {
    const Answer preflight = collector.ask(preflight_from(origin));
    EXPECT_EQ(preflight.status, 204) << origin;
    EXPECT_TRUE(preflight.has("Access-Control-Allow-Private-Network: true"));
    EXPECT_TRUE(preflight.has("Access-Control-Allow-Headers: Content-Type, Authorization"));
    const Answer answer = collector.ask(sent_from(origin));
    EXPECT_EQ(answer.status, 200) << origin;
    EXPECT_TRUE(preflight.has("Access-Control-Allow-Origin: " + origin + "\r\n"));
    EXPECT_TRUE(answer.has("Access-Control-Allow-Origin: " + origin + "\r\n"));
  }
}

TEST_F(CollectAccess, SaysOnceWhichFlagWouldLetARefusedPageIn) {
  {
    const Collector collector(folder);
    for (int i = 0; i < 3; ++i) collector.ask(preflight_from("https://game.example"));
    collector.ask(preflight_from("null"));
    const std::string said = collector.said();
    EXPECT_TRUE(contains(said, "--allow-origin https://game.example\n")) << said;
    EXPECT_EQ(said.find("--allow-origin https"), said.rfind("--allow-origin https"));
    EXPECT_TRUE(contains(said, "--allow-origin null\n"));
    for (int i = 0; i < 100; ++i) collector.ask(preflight_from(fmt::format("https://{}.example", i)));
    collector.ask({.host = "devbox.lan"});
    EXPECT_TRUE(contains(collector.said(), "--allow-host devbox.lan\n"));
    EXPECT_LT(std::ranges::count(collector.said(), '\n'), 30);
  }
  EXPECT_EQ(Collector(folder, "--allow-origin null").ask(sent_from("null")).status, 200);
}

TEST_F(CollectAccess, TakesNothingThatAPageCanSendWithoutAPreflight) {
  const Collector collector(folder);
  for (const char* type :
       {"", "text/plain", "text/plain;application/x-ndjson", "application/x-www-form-urlencoded"})
    expect_refusal(collector.ask({.type = type}), 415, "must be application/x-ndjson");
  expect_refusal(
      collector.ask({.type = "multipart/form-data; boundary=b",
                     .body = "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n--b--\r\n"}),
      415, "must be application/x-ndjson");
  expect_refusal(collector.ask({.method = "GET", .body = ""}), 405, "This is a Tickscope collector");
  collector.ask({.method = "PUT", .body = HttpRequest{}.text()});
  collector.ask({.type = "text/plain", .body = HttpRequest{}.text()});
  EXPECT_EQ(log_names(), "");
  EXPECT_EQ(collector.ask({.type = "Application/X-NDJSON; charset=utf-8"}).status, 200);
}

TEST_F(CollectAccess, NamesWhatIsWrongWithARequest) {
  const Collector collector(folder);
  for (const auto& [query, words] : {std::pair{"run=run-00001&offset=0", "peer= must be"},
                                     {"peer=a&peer=b&run=run-00001&offset=0", "it has several"},
                                     {"peer=a&run=short&offset=0", "run= must be 8 to 64"},
                                     {"peer=a&run=../../../up&offset=0", "run= must be 8 to 64"},
                                     {"peer=a&run=run-00001", "offset= must be"},
                                     {"peer=a&run=run-00001&offset=-1", "offset= must be"},
                                     {"peer=a&run=run-00001&offset=1.5", "offset= must be"},
                                     {"peer=a&run=run-00001&offset=99999999999999999999", "offset= must be"}})
    expect_refusal(collector.ask({.target = std::string("/?") + query}), 400, words);
  expect_refusal(collector.ask({.target = "/logs?peer=a&run=run-00001&offset=0"}), 404,
                 "POST a log to /?peer=");
  expect_refusal(collector.ask_raw(HttpRequest{}.head() + "\r\n"), 411, "Content-Length");
  expect_refusal(collector.ask_raw("hello\r\n\r\n"), 400, "not well-formed");
  EXPECT_EQ(log_names(), "");
}

}  // namespace
}  // namespace tickscope::test
