package dev.sluice.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class BoundariesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice");

    private static final String[] HTTP = {"java.net.http..", "org.apache.hc..", "io.javalin..", "org.eclipse.jetty.."};

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.sluice.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theEngineKnowsNothingOfKafka() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.sluice.engine..", "dev.sluice.events..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "dev.sluice.topology..", "dev.sluice.app..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheApplicationSpeaksHttp() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sluice.app..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(HTTP)
                .check(PRODUCT);
    }
}
