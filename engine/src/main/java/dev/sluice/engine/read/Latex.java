package dev.sluice.engine.read;

import java.util.Set;

/** The LaTeX commands whose backslash and first letter also spell a JSON escape. */
final class Latex {
    /** Without their first letter these are not words, so the escape reading makes no sense. */
    private static final Set<String> CERTAIN = words("""
            backslash backsim backprime barwedge because begin begingroup beta beth between bf bfseries bigcap bigcirc
            bigcup bigg biggl biggr bigl bigm bigodot bigoplus bigotimes bigr bigskip bigsqcup bigstar bigtriangledown
            bigtriangleup biguplus bigvee bigwedge binom blacksquare blacktriangle bmatrix bmod boldsymbol boldmath
            bottomrule bowtie boxdot boxed boxminus boxplus boxtimes breve bullet
            fbox fcolorbox flushleft flushright footnote footnotesize forall frac framebox frown
            nabla natural nearrow neq newcommand newenvironment newline newpage newtheorem ngeq ngtr
            nleftarrow nleq noindent nolimits nonumber normalsize notag notin nrightarrow
            nsubseteq nsupseteq nwarrow
            raggedright raisebox rbrace rbrack rceil renewcommand rfloor rho right rightarrow rightharpoondown
            rightharpoonup rightleftarrows rightleftharpoons rightrightarrows rightsquigarrow rmfamily rtimes rvert rVert
            rangle
            tableofcontents tabular tanh tau textbackslash textbf textcircled textcolor textdegree textit textmd
            textnormal textrm textsc textsf textsl textstyle textsubscript textsuperscript texttt textup textwidth
            therefore theta thickapprox thicksim thinspace tilde times toprule triangle triangledown triangleleft
            triangleq triangleright ttfamily twoheadrightarrow
            bar big bm bot bra flat
            backepsilon bigtimes blacklozenge blacktriangledown blacktriangleleft blacktriangleright boxbox
            fallingdotseq fontsize ngeqslant nleqslant nleftrightarrow resizebox rgroup rightarrowtail risingdotseq rlap
            rotatebox textasciicircum textasciitilde textbar textbullet textcelsius textcopyright textdollar textemdash
            textendash texteuro textgreater textless textmu textperthousand textregistered textsterling texttimes
            texttrademark textunderscore thickspace trianglelefteq trianglerighteq twoheadleftarrow
            """);

    /** These may as well be a tab or a line break before a word. */
    private static final Set<String> POSSIBLE = words("""
            ncong ne neg nexists ngreater ni nless nmid not nparallel nsim nsubset nsupset nu
            ref rm rule tag tan tbinom text tfrac tiny title to top tt
            """);

    private Latex() {}

    static boolean isCertain(String word) {
        return CERTAIN.contains(word);
    }

    static boolean isPossible(String word) {
        return POSSIBLE.contains(word);
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
