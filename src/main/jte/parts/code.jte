@param String text
<pre tabindex="0"><code>${text}</code></pre>
