package com.veni.webhooks.portal;

import static com.veni.webhooks.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import com.veni.webhooks.testing.Eventually;
import com.veni.webhooks.testing.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium from the PATH, in Istanbul, that can reach only loopback. */
final class Chromium implements AutoCloseable {
    private static final String AXE =
            Unchecked.get(() -> Resources.toString(Resources.getResource("axe.min.js"), UTF_8));
    private static final String FAULTS = """
            const done = arguments[0];
            axe.run({resultTypes: ['violations']}).then(result => done(result.violations
                .flatMap(rule => rule.nodes.map(node => rule.id + ': ' + node.html + ' ' + node.failureSummary))
                .concat(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ['too wide'] : [])));
            """;

    /** With -Dscreenshots=FOLDER, every page is checked and saved in every look. */
    private static final String SCREENSHOTS = System.getProperty("screenshots");

    private record Look(int width, String scheme) {}

    private static final List<Look> LOOKS =
            List.of(new Look(1360, "light"), new Look(390, "dark"), new Look(1360, "dark"), new Look(390, "light"));

    final ChromeDriver driver;
    private int checked;

    Chromium() {
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--hide-scrollbars",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.SEVERE.getName()));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        driver.manage().timeouts().implicitlyWait(Eventually.PATIENCE);
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Europe/Istanbul"));
        wear(LOOKS.get(0), 900);
    }

    private static File onPath(String program) {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv("PATH"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Presses the first link or button with this text, by keyboard. */
    void press(String text) {
        String path = "//*[self::a or self::button][starts-with(normalize-space(), '" + text + "')]";
        eventually(
                () -> {
                    try {
                        driver.findElement(By.xpath(path)).sendKeys(Keys.ENTER);
                        return true;
                    } catch (StaleElementReferenceException replacedByALiveUpdate) {
                        return false;
                    }
                },
                pressed -> pressed);
    }

    String text() {
        return (String)
                driver.executeScript("return document.readyState === 'complete' ? document.body.innerText : ''");
    }

    void sees(String... texts) {
        eventually(() -> assertThat(text()).contains(texts));
    }

    /** Checks the page with axe, and that it fits the window. Pages take the looks in turn. */
    void check(String name) {
        driver.executeScript(AXE);
        for (Look look : SCREENSHOTS == null ? List.of(LOOKS.get(checked++ % 2)) : LOOKS) {
            wear(look, 900);
            if (SCREENSHOTS != null) {
                wear(look, (Long) driver.executeScript("return document.documentElement.scrollHeight"));
                Path file = Path.of(SCREENSHOTS, name + "-" + look.width() + "-" + look.scheme() + ".png");
                Unchecked.run(() -> Files.write(file, driver.getScreenshotAs(OutputType.BYTES)));
            }
            assertThat((List<?>) driver.executeAsyncScript(FAULTS))
                    .as("%s in %s", name, look)
                    .isEmpty();
        }
        wear(LOOKS.get(0), 900);
    }

    /** Script errors and breaches of the content security policy so far. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("the server responded with a status of 4"))
                .toList();
    }

    private void wear(Look look, long height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", look.width(), "height", height, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", look.scheme()))));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
